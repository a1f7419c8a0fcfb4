"""How the solo opponent plays Raid."""
