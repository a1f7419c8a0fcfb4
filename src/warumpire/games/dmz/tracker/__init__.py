"""The tracker: a phase at a real table, with no sequence enforced."""
