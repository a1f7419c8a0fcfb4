"""A value in a form, in the reader's words and with their decimal mark.

What comes back is turned into ids before it is read, so that a file means the same to everyone.
"""

from dataclasses import replace
from typing import Any

from warumpire.languages import say, spoken
from warumpire.messages import Words, term, terms
from warumpire.rulings import Distance, Kind, ListOf, Maybe, Number, OneOf
from warumpire.rulings.kinds import Choice, YesNo, split_list
from warumpire.words import fold

YES, NO = terms("yes", "no")


def own_words(kind: Kind[Any]) -> dict[str, str]:
    """For each id that a kind takes, the reader's word, unless that could be taken for another."""
    ids = _ids(kind)
    said = {id: say(term(id)) if spoken().template(term(id)) else id for id in ids}
    taken = [each for id, word in said.items() for each in {fold(id), fold(word)}]
    return {
        id: word if taken.count(fold(word)) == 1 and split_list(word) == [word] else id
        for id, word in said.items()
    }


def _ids(kind: Kind[Any]) -> list[str]:
    if isinstance(kind, Maybe):
        return [kind.nothing, *_ids(kind.kind)]
    if isinstance(kind, ListOf):
        return _ids(kind.kind)
    if isinstance(kind, OneOf):
        return [choice.id for choice in kind.choices]
    return [YES, NO] if isinstance(kind, YesNo) else []


def in_form(kind: Kind[Any], value: Any) -> str:
    text, words = kind.typed(value), own_words(kind)
    if text in words:
        return words[text]
    if isinstance(kind.bare, Number | Distance):
        return with_decimal_mark(text)
    if isinstance(kind.bare, ListOf) and _ids(kind.bare):
        return ", ".join(words.get(item, item) for item in value)
    return text


def with_decimal_mark(figure: str) -> str:
    return figure.replace(".", spoken().marks[0])


def from_form(kind: Kind[Any], text: str) -> str:
    ids = {fold(word): id for id, word in own_words(kind).items() if word != id}
    if isinstance(kind.bare, OneOf) and not kind.bare.find(text):
        ids = {fold(say(choice.label)): choice.id for choice in kind.bare.choices} | ids
    if fold(text) in ids:
        return ids[fold(text)]
    if ids and isinstance(kind.bare, ListOf) and _ids(kind.bare):
        items = map(str, split_list(text))
        return ", ".join(ids.get(fold(item), item) for item in items) or text
    return text


def described(kind: Kind[Any]) -> Words:
    """What may be typed for it in a form."""
    return _reworded(kind, own_words(kind)).describe()


def _reworded(kind: Kind[Any], words: dict[str, str]) -> Kind[Any]:
    if isinstance(kind, Maybe):
        return Maybe(_reworded(kind.kind, words), words[kind.nothing])
    if isinstance(kind, ListOf):
        return replace(kind, kind=_reworded(kind.kind, words))
    if isinstance(kind, OneOf):
        return OneOf(tuple(Choice(words[each.id], each.label) for each in kind.choices))
    return kind
