"""How a game shows its books. Whatever a card shows as a marker, the players can correct."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from warumpire.messages import Words, term
from warumpire.rulings import YES_NO, Kind


class Marker(NamedTuple):
    attribute: str
    label: Words
    kind: Kind[Any]
    badge: Words = ""
    """How it reads on the card while it is set, if it shows: `_("pinned")`. Its value is `n`."""
    alarm: bool = False
    key: str = ""
    """Its key, if the attribute is a dictionary."""
    reveals: bool = False
    """Correcting it could bring a secret out. That takes its owner's consent, and has no undo."""
    id: str = ""
    """Its name, if that is not made from its attribute."""

    @property
    def name(self) -> str:
        return self.id or (f"{self.attribute}-{self.key}" if self.key else self.attribute)

    def of(self, holder: Any) -> Any:
        value = getattr(holder, self.attribute)
        return value.get(self.key, False if self.kind is YES_NO else 0) if self.key else value

    def worded(self, value: Any) -> Words:
        if isinstance(self.badge, str):  # it may hold a player's text, and is no template
            return self.badge
        return self.badge.given(n=term(value) if isinstance(value, str) else value)

    def set(self, holder: Any, value: Any) -> None:
        if self.key:
            getattr(holder, self.attribute)[self.key] = value
        else:
            setattr(holder, self.attribute, value)


class Score(NamedTuple):
    label: Words
    value: int | Words
    alarm: bool = False


class Strength(NamedTuple):
    started: int
    lost: int


class Card(NamedTuple):
    id: str
    side: str
    """Or nothing, for what belongs to the table."""
    title: Words
    detail: Words
    holder: Any
    """The record whose attributes its markers are."""
    markers: Sequence[Marker] = ()
    group: Words = ""
    standing: str = ""
    """`side` for the card that heads a side, `away` if it is off the table, `gone` if for good."""
    secret: bool = False
    part_of: str = ""
    """Another card, whose orders the tracker offers for this one."""
    name: str = ""
    """What a report calls it, if not its title. A side's cards of one name are one unit there."""
    strength: Strength | None = None
    """In figures, if it is a unit. A battle report lists those that have one."""

    @property
    def called(self) -> str:
        return self.name or str(self.title)

    def badges(self) -> list[tuple[Words, bool]]:
        """The text of each marker that shows, and whether it is an alarming one."""
        return [
            (marker.worded(value), marker.alarm)
            for marker in self.markers
            if marker.badge and (value := marker.of(self.holder))
        ]
