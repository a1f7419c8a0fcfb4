"""A seat's view as the regions of its page. Each is drawn from a slice of the view, and no more."""

from collections.abc import Iterator
from typing import Any

from warumpire.engine.seats import OTHER_SEATS, SHARED, UMPIRE
from warumpire.lengths import Unit, read_length, shown_in
from warumpire.web.views import macros

Json = dict[str, Any]

_WORDED = {"text", "prompt", "detail", "label", "hint", "why", "lines"}


def in_unit(unit: Unit | None, part: Any, worded: bool = False) -> Any:
    """Part of a view, with the lengths in its words shown in another unit."""
    if unit is None:
        return part
    if isinstance(part, dict):
        if part.get("type") == "length":
            usual = read_length(part["default"], unit).number(unit)
            part = part | {"unit": unit.symbol, "default": f"{round(usual, 1):g}"}
        return {key: in_unit(unit, each, key in _WORDED) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return [in_unit(unit, each, worded) for each in part]
    return shown_in(unit, part) if worded and isinstance(part, str) else part


def _slices(view: Json) -> Iterator[tuple[str, str, Json]]:
    """The id of each region, the macro that draws it, and what that is given."""

    def of(*keys: str) -> Json:
        return {key: view[key] for key in ("seat", "sides", *keys)}

    yield "status", "status", of("status", "can_undo", "over")
    yield "notices", "notices", of("proposal", "waiting_edits", "phone")
    ending = ("result", "luck", "rematch", "host", "campaigns")
    yield "asked", "asked", of("questions", "waiting_for", *ending)
    yield "claims", "claims", of("claims", "over") | {"idle": not view["questions"]}
    yield "reminders", "reminders", of("reminders")
    yield "log", "log", of("log")
    yield "menu", "menu", of("rewinds", "light", "over", "clocks", "host", "id")
    sides = sorted(view["sides"], key=lambda side: side != view["seat"])
    for region, side in zip(("table", "ours", "theirs"), ("", *sides), strict=True):
        yield region, "books", of() | {"cards": [c for c in view["cards"] if c["side"] == side]}


class Regions:
    """What one page is showing."""

    def __init__(self, unit: Unit | None) -> None:
        self._unit = unit
        self._shown: dict[str, Json] = {}

    def changed_by(self, view: Json) -> dict[str, str]:
        """The HTML of each region that differs from the last time."""
        drawn = {}
        for region, macro, given in _slices(view):
            if self._shown.get(region) != given:
                self._shown[region] = given
                drawn[region] = draw(macro, in_unit(self._unit, given))
        return drawn


def names_in(view: Json) -> dict[str, str]:
    return {**view["sides"], **OTHER_SEATS}


def draw(macro: str, given: Json) -> str:
    playing = given["seat"] in given["sides"] or given["seat"] in {UMPIRE, SHARED}
    return str(getattr(macros("seat/regions.html"), macro)(given, names_in(given), playing)).strip()
