"""Where a rule or a value comes from."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from warumpire.messages import Message, Words, _, _p
from warumpire.rulings.checks import Stated
from warumpire.rulings.kinds import Kind
from warumpire.words import Word


class Origin(Word):
    SUPPLEMENT = "supplement"
    BASE = "base"
    READING = "reading"
    HOUSE = "house"
    CHANGED = "changed"
    CHECKED = "checked"
    OWN = "own"

    @property
    def official(self) -> bool:
        return self in {Origin.SUPPLEMENT, Origin.BASE}

    @property
    def is_players(self) -> bool:
        return self in {Origin.CHANGED, Origin.CHECKED}

    @property
    def label(self) -> Message:
        return _WORDING[self][0]

    @property
    def meaning(self) -> Message:
        return _WORDING[self][1]

    def on_page(self, page: str) -> Message:
        return _("{origin}, p. {page}", origin=self.label, page=page) if page else self.label

    def says(self, text: Words) -> Words:
        """A reason with this origin, given under a rule that has another."""
        told = text if isinstance(text, Message) else _("{text}", text=text)
        reason = Reason(told.id, told.arguments, told.plural, told.context)
        reason.origin = self
        return reason


class Reason(Message):
    origin: Origin


_WORDING = {
    Origin.SUPPLEMENT: (_p("origin", "supplement"), _("from the supplement")),
    Origin.BASE: (
        _p("origin", "base game"),
        _("from the base game's rulebook, by way of published sources"),
    ),
    Origin.READING: (
        _p("origin", "our reading"),
        _("our choice where the supplement leaves it open"),
    ),
    Origin.HOUSE: (_p("origin", "house"), _("our untested stand-in, not official")),
    Origin.CHANGED: (_p("origin", "changed"), _("set by your house rules")),
    Origin.CHECKED: (_p("origin", "checked by you"), _("what you found in your own rulebook")),
    Origin.OWN: (_p("origin", "your own"), _("a rule of your own, not official")),
}


class Value(NamedTuple):
    """One setting, or one cell of a table, as it stands under the rules in force."""

    key: str
    label: Words
    rule: str
    origin: Origin
    kind: Kind[Any]
    value: Any
    blank: bool = False
    """A cell that its row leaves at the column's default, which is not worth a mention."""
    differs: bool = False
    """From our stock value, as one that is checked may or may not."""
    page: str = ""
    """Where a player found it in their rulebook."""

    @property
    def provenance(self) -> Message:
        return self.origin.on_page(self.page)

    @property
    def stated(self) -> Stated:
        return Stated(self.kind.write(self.value), self.origin is Origin.CHECKED, self.page)

    @property
    def text(self) -> str:
        return str(self.words)

    @property
    def words(self) -> Words:
        return self.kind.show(self.value)

    def __str__(self) -> str:
        return f"{self.label}: {self.text} ({self.provenance}, {self.key})"

    def __repr__(self) -> str:
        return f"<{self}>"


def origin_of(text: Words, rule: str, usual: Origin, values: Iterable[Value]) -> Origin:
    """A reason under an official rule is not shown as official if that rule's values were not."""
    if isinstance(text, Reason):
        return text.origin
    used = {value.origin for value in values if value.rule == rule}
    least_sure_first = Origin.CHANGED, Origin.HOUSE, Origin.CHECKED
    return next((origin for origin in least_sure_first if origin in used), usual)
