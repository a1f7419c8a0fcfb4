"""Fieldworks at a real table, where the app knows what each does but not where it is."""

from collections.abc import Iterable

from warumpire.board.scenery import IMPASSABLE, OBSTACLE, Fieldwork
from warumpire.messages import Message, Words, _, joined, term


def giving_cover(works: Iterable[Fieldwork]) -> dict[str, Fieldwork]:
    """By their kind, since both sides' are alike."""
    return {work.kind: work for work in works if work.cover}


def hindering(works: Iterable[Fieldwork], troops: str, how: str = OBSTACLE) -> dict[str, Fieldwork]:
    """`troops` is a field of a passage. Works that go by one name are given once."""
    named = {work.name: work for work in works if getattr(work.passage, troops) == how}
    return {work.id: work for work in named.values()}


def cover_of(works: Iterable[Fieldwork]) -> Words:
    """A reminder, for players who roll for themselves."""
    text = _("{work:capital}: {cover} cover.")
    found = giving_cover(works).values()
    return joined([text.given(work=work.name, cover=term(work.cover)) for work in found])


def going_of(works: Iterable[Fieldwork], troops: str, to_cross: Message) -> Words:
    """`to_cross` says what obstacles do in this game, and is given the `works`."""
    works, told = list(works), []
    for how, text in ((OBSTACLE, to_cross), (IMPASSABLE, _("Impassable: {works}."))):
        if names := [work.name for work in hindering(works, troops, how).values()]:
            told.append(text.given(works=names))
    return joined(told)
