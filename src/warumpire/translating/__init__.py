"""Finding the English that players read, and keeping catalogues in step with it."""
