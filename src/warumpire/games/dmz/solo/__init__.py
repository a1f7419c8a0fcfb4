"""How the solo opponent plays DMZ."""
