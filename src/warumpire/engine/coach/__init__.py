"""The expert at a player's elbow: hints as he plays, and a review afterwards."""
