"""Writing, keeping, sharing and weighing rules of one's own."""
