"""Many games: sharing them out, adding them up, and reporting on them."""
