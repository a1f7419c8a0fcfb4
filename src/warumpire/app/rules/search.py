"""Finding rules by a player's own words."""

import re
import sqlite3
from collections import Counter
from contextlib import closing

from warumpire.app.rules.catalogue import in_force, rule_by_id
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Book
from warumpire.words import fold, nearest

MOST_FOUND = 8
_MOST_WORDS = 12
_SHORT = 4  # a word this short is like too many others to be corrected
_FILLER = frozenset(
    "a an and are at be by can do does for get goes happens he his how i if in is it many me "  # noqa: SIM905
    "much my of on or out the to up what who will with guys lads rule rules work works".split()
)
# The weights are those of name, title, words and text. A ruling is worth more than a bare rule.
_QUERY = """
    SELECT id, bm25(rules, 10, 8, 6, 1, 0) * boost AS score FROM rules WHERE rules MATCH ?
    ORDER BY score
"""
_NAMED = "SELECT id FROM rules WHERE rules MATCH ?"
"""A rule that goes by the one word given comes first, however long its text."""


def search(query: str, house: Book | None = None) -> list[Rule]:
    """The rules that fit best, the best first. Each has most of the words."""
    words = [word for word in _words(query[:200]) if word not in _FILLER][:_MOST_WORDS]
    if not words:
        return []
    with closing(sqlite3.connect(":memory:")) as index:
        index.execute(
            "CREATE VIRTUAL TABLE rules USING fts5"
            "(name, title, words, text, boost UNINDEXED, id UNINDEXED, tokenize='porter unicode61')"
        )
        index.executemany("INSERT INTO rules VALUES (?, ?, ?, ?, ?, ?)", _rows(house))
        each_term = {_term(index, word, house) for word in words}
        terms = " OR ".join(sorted(each_term))
        fits = Counter(id for term in each_term for (id,) in index.execute(_NAMED, (term,)))
        ranked = index.execute(_QUERY, (terms,))
        found = [each for each in ranked if 2 * fits[each[0]] > len(each_term)][:MOST_FOUND]
        named = [] if words[1:] else index.execute(_NAMED, (f"name: {terms}",)).fetchall()
    close = [(id,) for id, score in found if score <= found[0][1] / 3]
    return [rule_by_id(id, house) for (id,) in sorted(close, key=lambda each: each not in named)]


def _term(index: sqlite3.Connection, word: str, house: Book | None) -> str:
    """The word itself, or else as the start of a word, or else as a slip for one."""
    for term in (f'"{word}"', f'"{word}"*'):
        if index.execute("SELECT 1 FROM rules WHERE rules MATCH ?", (term,)).fetchone():
            return term
    known = {word for row in _rows(house) for word in _words(" ".join(row[:3]))}
    guess = nearest(word, sorted(known), 0.85) if len(word) > _SHORT else None
    return f'"{guess or word}"'


def _rows(house: Book | None) -> list[tuple[str, str, str, str, float, str]]:
    rules, rulings, _origins = in_force(house)
    return [
        (
            fold(r.id.rpartition(".")[2]),
            r.title,
            f"{r.id} {r.words}",
            " ".join((r.summary, *r.readings)),
            1.2 if r.id in rulings else 1,
            r.id,
        )
        for r in rules.values()
    ]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())
