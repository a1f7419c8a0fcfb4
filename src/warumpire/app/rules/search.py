"""Finding rules by a player's own words, in their language or in English."""

import re
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import cache, lru_cache
from typing import NamedTuple

from warumpire.app.rules.catalogue import in_force, rule_by_id
from warumpire.app.rules.lookup import without_accents
from warumpire.languages import say, spoken
from warumpire.messages import _p
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Book
from warumpire.words import fold, nearest

MOST_FOUND = 8
_MOST_WORDS = 12
_SHORT = 4  # a word this short is like too many others to be corrected
_FILLER = _p(
    "words that a search leaves out",
    "a an and are at be by can do does for get goes happens he his how i if in is it many me "
    "much my of on or out the to up what who will with guys lads rule rules work works",
)
# The weights are those of an entry's texts. A ruling is worth more than a bare rule.
_QUERY = """
    SELECT id, bm25(rules, 10, 8, 6, 1, 2) * boost AS score FROM rules WHERE rules MATCH ?
    ORDER BY score
"""
_NAMED = "SELECT id FROM rules WHERE rules MATCH ?"
"""A rule that goes by the one word given comes first, however long its text."""


class _Entry(NamedTuple):
    name: str
    title: str
    words: str
    text: str
    english: str
    """The title and the words, where those above are translations."""


def search(query: str, house: Book | None = None) -> list[Rule]:
    """The rules that fit best, the best first. Each has most of the words."""
    filler = _words(f"{_FILLER} {say(_FILLER)}")
    words = [word for word in _words(query[:200]) if word not in filler][:_MOST_WORDS]
    if not words:
        return []
    rules, rulings, _origins = in_force(house)
    entries, locale = [_entry(rule) for rule in rules.values()], spoken().locale
    with closing(sqlite3.connect(":memory:")) as index:
        columns = ", ".join(_Entry._fields)
        index.execute(
            f"CREATE VIRTUAL TABLE rules USING fts5({columns}, boost UNINDEXED, id UNINDEXED)"
        )
        rows = (
            (*(_stems(text, locale) for text in entry), 1.2 if id in rulings else 1, id)
            for id, entry in zip(rules, entries, strict=True)
        )
        index.executemany("INSERT INTO rules VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        each_term = {_term(index, word, entries, locale) for word in words}
        terms = " OR ".join(sorted(each_term))
        fits = Counter(id for term in each_term for (id,) in index.execute(_NAMED, (term,)))
        ranked = index.execute(_QUERY, (terms,))
        found = [each for each in ranked if 2 * fits[each[0]] > len(each_term)][:MOST_FOUND]
        named = [] if words[1:] else index.execute(_NAMED, (f"name: {terms}",)).fetchall()
    close = [(id,) for id, score in found if score <= found[0][1] / 3]
    return [rule_by_id(id, house) for (id,) in sorted(close, key=lambda each: each not in named)]


def _entry(rule: Rule) -> _Entry:
    name, title = fold(rule.id.rpartition(".")[2]), say(rule.title)
    english = [each for each in (rule.title, rule.words) if say(each) != each]
    return _Entry(
        f"{name} {title}" if title != rule.title and " " not in title else name,
        title,
        f"{rule.id} {say(rule.words)}",
        " ".join(map(say, (rule.summary, *rule.readings))),
        " ".join(english),
    )


def _term(index: sqlite3.Connection, word: str, entries: Sequence[_Entry], locale: str) -> str:
    """The word itself, or else as the start of a word, or else as a slip for one."""
    stem = _stem(word, locale)
    for term in (f'"{stem}"', f'"{stem}"*'):
        if index.execute("SELECT 1 FROM rules WHERE rules MATCH ?", (term,)).fetchone():
            return term
    known = {word for entry in entries for word in _words(" ".join(entry._replace(text="")))}
    guess = nearest(word, sorted(known), 0.85) if len(word) > _SHORT else None
    return f'"{_stem(guess or word, locale)}"'


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_accents(text.lower()))


@lru_cache(4096)
def _stems(text: str, locale: str) -> str:
    return " ".join(_stem(word, locale) for word in _words(text))


@lru_cache(16384)
def _stem(word: str, locale: str) -> str:
    """Each word has a new stemmer, as one cannot be shared by threads."""
    import snowballstemmer

    algorithm = _english_name(locale)
    if algorithm not in snowballstemmer.algorithms():
        return word
    return str(snowballstemmer.stemmer(algorithm).stemWord(word))


@cache
def _english_name(locale: str) -> str:
    from babel import Locale

    return str(Locale("en").languages[locale.partition("_")[0]]).split()[0].lower()
