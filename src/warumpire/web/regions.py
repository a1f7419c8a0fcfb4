"""A seat's view as the regions of its page. Each is drawn from a slice of the view, and no more."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from warumpire.engine.seats import OTHER_SEATS, SPECTATOR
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


def _parts(view: Json) -> Iterator[tuple[str, str, list[Json]]]:
    """The id of each region, the macro that draws its parts, and what that is given for each."""

    def of(*keys: str) -> list[Json]:
        return [{key: view[key] for key in keys}]

    ending = ("result", "luck", "rematch", "host", "campaigns")
    yield "status", "status", of("status", "can_undo", "over")
    yield "notices", "notices", of("proposal", "waiting_edits", "phone")
    yield "asked", "asked", of("questions", "waiting_for", *ending)
    yield "claims", "claims", [{"claims": view["claims"], "idle": not view["questions"]}]
    yield "reminders", "reminder", view["reminders"]
    yield "log", "entry", view["log"]
    yield "menu", "menu", of("rewinds", "light", "over", "clocks", "host", "id")
    sides = sorted(view["sides"], key=lambda side: side != view["seat"])
    for region, side in zip(("table", "ours", "theirs"), ("", *sides), strict=True):
        cards = [card for card in view["cards"] if card["side"] == side]
        above = ["", *(card["group"] for card in cards)]
        yield (
            region,
            "piece",
            [c | {"above": group} for c, group in zip(cards, above, strict=False)],
        )


class Regions:
    """What one page is showing. Most of a log or a roster stays as it was, and is drawn once."""

    def __init__(self, unit: Unit | None) -> None:
        self._unit = unit
        self._shown: dict[str, list[tuple[Json, str]]] = {}

    def changed_by(self, view: Json) -> dict[str, str]:
        """The HTML of each region that differs from the last time."""
        changed, who = {}, _Who.looking_at(view)
        for region, macro, parts in _parts(view):
            before = self._shown.get(region)
            known = {part.get("id"): (part, html) for part, html in before or ()}
            now = self._shown[region] = []
            for part in parts:
                was, html = known.get(part.get("id"), (None, ""))
                now.append((part, html if was == part else _draw(macro, part, who, self._unit)))
            if now != before:
                changed[region] = "".join(html for _, html in now)
        return changed


def log_page(view: Json, unit: Unit | None) -> str:
    return _draw("log_page", {"log": view["log"]}, _Who.looking_at(view), unit)


class _Who(NamedTuple):
    seat: str
    sides: dict[str, str]
    names: dict[str, str]
    playing: bool

    @classmethod
    def looking_at(cls, view: Json) -> "_Who":
        return cls(view["seat"], view["sides"], names_in(view), view["seat"] != SPECTATOR)

    def colour(self, side: str) -> str:
        return dict(zip(self.sides, ("first", "second"), strict=True)).get(side, "")


def names_in(view: Json) -> dict[str, str]:
    return {**view["sides"], **OTHER_SEATS}


def _draw(macro: str, part: Json, who: _Who, unit: Unit | None) -> str:
    return str(getattr(macros("seat/regions.html"), macro)(in_unit(unit, part), who)).strip()
