"""Reading words as players type them, and writing small pieces of English."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Collection, Iterable
from enum import StrEnum
from functools import lru_cache

from warumpire.errors import UmpireError
from warumpire.messages import Message, Words, _, _n, stock_text, verbatim

LONGEST_QUOTE = 60
MOST_CHOICES_LISTED = 20

_AMERICAN = {"armor": "armour", "honor": "honour"}

# Embeddings, overrides and isolates. Joiners and direction marks are part of real writing.
_OVERRIDES = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Word(StrEnum):
    """A word of the rules. It equals its string, and prints as one."""

    def __repr__(self) -> str:
        return repr(self.value)


def fold(text: str) -> str:
    """What is left of a word once case, spacing, punctuation and spelling region are gone."""
    return _fold(text[:200])


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    folded = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text).casefold()))
    for american, british in _AMERICAN.items():
        folded = folded.replace(american, british)
    return folded


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that `word` is most likely a misspelling or a shortening of."""
    by_fold = {fold(candidate): candidate for candidate in known}
    typed = fold(word)
    close = difflib.get_close_matches(typed, by_fold, n=1, cutoff=likeness)
    containing = [folded for folded in by_fold if len(typed) > 3 and typed in folded]
    return next((by_fold[folded] for folded in close + containing), None)


def advice(word: str, known: Iterable[str], other_names: Iterable[str] = ()) -> Words:
    """What to tell someone who typed a word that is not among the known ones."""
    choices = list(known)
    if guess := nearest(word, [*other_names, *choices]):
        return _("Did you mean {guess}?", guess=quote(guess))
    listed = [verbatim(each) for each in choices[:MOST_CHOICES_LISTED]]
    if len(choices) > MOST_CHOICES_LISTED:
        return _("Some that exist are {choices}.", choices=listed)
    return _("Use {choices:or}.", choices=listed) if choices else _("Leave it out.")


def known_word(word: object, known: Collection[str], what: Words) -> str:
    """The known word that `word` is, in any case or spacing. Anything else is refused."""
    if isinstance(word, str):
        if word in known:
            return word
        if found := next((each for each in known if fold(each) == fold(word)), None):
            return found
    guess = advice(word if isinstance(word, str) else "", known)
    raise misread(word, _("{typed} is not {what}. {guess}", what=what, guess=guess))


def quote(value: object, longest: int = LONGEST_QUOTE) -> str:
    """Any value, short and safe enough to stand in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return stock_text("a huge number")
    if not isinstance(value, str):
        return reprlib.repr(value)
    text = value if len(value) <= longest else value[:longest] + "…"
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) + "'"


def misread(raw: object, why: Message) -> UmpireError:
    """The refusal of a value, which the message calls `{typed}`."""
    return UmpireError(why.given(typed=quote(raw)))


def without_overrides(text: str) -> str:
    """Without the unseen characters that turn round the text after them."""
    return _OVERRIDES.sub("", text)


def plain(text: str) -> str:
    """Fit to be shown: with no overrides, colour codes or control codes but tabs and line ends."""
    return text if text.isprintable() else _CONTROLS.sub("", without_overrides(text))


def dice_count(number: int) -> Words:
    return _n("{n} die", "{n} dice", number)


def spaced(word: str) -> str:
    """An id as it reads in a sentence: 'nearly-restored' is 'nearly restored'."""
    return word.replace("-", " ").replace("_", " ")
