"""A seat's view as the regions of its page. Each is drawn from a slice of the view, and no more."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from warumpire.board.scene import Scene, Sketch, Stroke
from warumpire.engine.history.log import CHAT
from warumpire.engine.history.snapshots import from_json
from warumpire.engine.seats import OTHER_SEATS, SPECTATOR
from warumpire.languages import rendered
from warumpire.lengths import LengthUnit, read_length, shown_in
from warumpire.render.action import attacks
from warumpire.render.board import ground_on_screen, markings, occupied, terrain_in
from warumpire.render.figures import figures
from warumpire.render.sketches import sketched
from warumpire.render.structures import structures
from warumpire.web.views import drawn

Json = dict[str, Any]

_WORDED = {"text", "prompt", "detail", "label", "hint", "why", "lines", "odds", "tip"}

Region = tuple[str, str | Callable[[], str], list[Json]]
"""Its id, the macro or the function that draws its parts, and what each part depends on."""


def in_unit(unit: LengthUnit | None, part: Any, worded: bool = False) -> Any:
    """Part of a view, with the lengths in its words shown in another unit."""
    if unit is None or (isinstance(part, dict) and part.get("kind") == CHAT):
        return part
    if isinstance(part, dict):
        if part.get("type") == "length":
            usual = read_length(part["default"], unit).number(unit)
            part = part | {"unit": unit.symbol, "default": f"{round(usual, 1):g}"}
        return {key: in_unit(unit, each, key in _WORDED) for key, each in part.items()}
    if isinstance(part, list | tuple):
        return [in_unit(unit, each, worded) for each in part]
    return shown_in(unit, part) if worded and isinstance(part, str) else part


def _controls(view: Json) -> Iterator[Region]:
    def of(*keys: str) -> list[Json]:
        return [{key: view[key] for key in keys}]

    ending = ("result", "luck", "rematch", "host", "campaigns")
    yield "status", "status", of("status", "can_undo", "over")
    yield "notices", "notices", of("proposal", "waiting_edits", "phone", "over")
    optional = {key: view.get(key) for key in ("bots", "fault", "has_review", "guide")}
    yield "asked", "asked", [of("questions", "waiting_for", *ending)[0] | optional]
    yield "holders", "holders", of("phone", "over")
    yield "claims", "claims", [{"claims": view["claims"], "idle": not view["questions"]}]
    post = view["post"] or {}
    yield "offer", "post_offer", [{"post": view["post"], "public": view.get("public")}]
    yield "orders", "queued_orders", [{"post": post}]
    yield "standing", "standing_reactions", [{"reactions": post.get("reactions")}]
    yield "chat", "chat", [{"agreed": post.get("agreed")}]
    if view["board"]:
        ways = tuple(_ways(post.get("units", ())))
        yield "queued", lambda: sketched(Sketch(strokes=ways)), [{"as": ways}]
    yield "reminders", "reminder", view["reminders"]
    yield "map", "map_in_view", [{"map": view.get("map")}]
    yield "map-button", "map_button", [{"has_map": view.get("has_map")}]
    shared = {"over": view["over"], "on_screen": bool(view["board"])}
    menu = {
        "choices": of("tracker", "light", "rolls_unasked", "clocks"),
        "apart": [{"wishes": post.get("wishes"), "notices": view.get("notices")}],
        "rewinds": of("rewinds"),
        "links": of("host"),
    }
    yield "menu", "menu", [part | shared | {"id": id} for id, [part] in menu.items()]


def _ways(units: Iterable[Json]) -> Iterator[Stroke]:
    """Where each unit's queued orders are to take it."""
    for unit in units:
        if unit["at"] and (places := [each["to"] for each in unit["queued"] if each["to"]]):
            yield Stroke((unit["at"], *places))


def _record(view: Json) -> Iterator[Region]:
    """The parts that a replay shows too."""
    yield from _layers(view["board"]) if view["board"] else ()
    yield "log", "entry", view["log"]
    yield "scores", "score", [each | {"id": each["side"]} for each in view["scores"]]
    active = [each["side"] for each in view["scores"] if each["active"]]
    is_held = view["seat"] in view["sides"] or view["seat"] == SPECTATOR
    sides = sorted(view["sides"], key=lambda id: id not in ([view["seat"]] if is_held else active))
    for region, side in zip(("table", "ours", "theirs"), ("", *sides), strict=True):
        cards = [card for card in view["cards"] if card["side"] == side]
        above = ["", *(card["group"] for card in cards)]
        parts = [card | {"above": group} for card, group in zip(cards, above, strict=False)]
        yield region, "piece", parts


def _layers(board: Json) -> Iterator[Region]:
    scene = from_json(Scene, board)
    terrain, open_to_view = terrain_in(scene), occupied(scene)
    yield "ground", lambda: ground_on_screen(scene), [{}]
    yield "structures", lambda: structures(terrain, open_to_view), [{"as": (terrain, open_to_view)}]
    marked = scene._replace(models=tuple(each for each in scene.models if each.trail), attacks=())
    yield "markings", lambda: markings(scene), [{"as": marked}]
    yield "figures", lambda: figures(scene), [{"as": scene.models}]
    yield "attacks", lambda: attacks(scene), [{"as": scene.attacks}]


class Regions:
    """What one page is showing. Most of a log or a roster stays as it was, and is drawn once."""

    def __init__(self, unit: LengthUnit | None) -> None:
        self._unit = unit
        self._shown: dict[str, list[tuple[Json, str]]] = {}

    def changed_by(self, view: Json) -> dict[str, str]:
        """The HTML of each region that differs from the last time."""
        return self._update(view, (*_record(view), *_controls(view)))

    def whole(self) -> str:
        return "".join(html for parts in self._shown.values() for _, html in parts)

    def as_it_stood(self, moment: Json) -> dict[str, str]:
        return self._update(moment, _record(moment))

    def _update(self, view: Json, regions: Iterable[Region]) -> dict[str, str]:
        changed, who = {}, _Who.looking_at(view)
        for region, macro, parts in regions:
            before = self._shown.get(region)
            known = {part.get("id"): (part, html) for part, html in before or ()}
            now = self._shown[region] = []
            for part in parts:
                was, html = known.get(part.get("id"), (None, ""))
                now.append((part, html if was == part else _draw(macro, part, who, self._unit)))
            if now != before:
                changed[region] = "".join(html for _, html in now)
        return changed


def log_page(view: Json, unit: LengthUnit | None, is_latest: bool) -> str:
    return _draw(
        "log_page", {"log": view["log"], "is_latest": is_latest}, _Who.looking_at(view), unit
    )


class _Who(NamedTuple):
    seat: str
    sides: dict[str, str]
    names: dict[str, str]
    playing: bool
    game: str

    @classmethod
    def looking_at(cls, view: Json) -> "_Who":
        playing = view["seat"] != SPECTATOR and not view.get("fault")
        return cls(view["seat"], view["sides"], names_in(view), playing, view["id"])

    def colour(self, side: str) -> str:
        return dict(zip(self.sides, ("first", "second"), strict=True)).get(side, "")


def names_in(view: Json) -> dict[str, str]:
    return {**view["sides"], **rendered(OTHER_SEATS)}


def _draw(macro: str | Callable[[], str], part: Json, who: _Who, unit: LengthUnit | None) -> str:
    if callable(macro):
        return macro()
    return drawn("seat/regions.html", macro, in_unit(unit, part), who).strip()
