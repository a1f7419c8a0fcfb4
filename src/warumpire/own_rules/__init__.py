"""Rules that players write for themselves, as data. Nothing here knows a game by name.

They are rows of a house-rules file. A game gives a `Vocabulary`, and puts them on its hooks.
"""
