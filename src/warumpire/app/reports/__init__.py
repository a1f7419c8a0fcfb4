"""Battle reports: from a game to its story, in three forms."""
