"""What is kept on disk: games and campaigns in SQLite, and exported games as files."""
