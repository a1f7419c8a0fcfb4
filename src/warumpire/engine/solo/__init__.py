"""The opponent for a real table, which knows the books and asks about the rest."""
