"""What is played on top of Raid. The game itself imports none of it."""
