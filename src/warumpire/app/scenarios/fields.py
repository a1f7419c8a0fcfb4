"""A draft's keys as the fields of a form, and what is typed in them. Both follow their facts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from warumpire.app.scenarios.files import models
from warumpire.errors import UmpireError, about
from warumpire.forces.form import sample_label
from warumpire.lengths import cm, read_length
from warumpire.messages import Words, _, _p, capital, term
from warumpire.plugins.installed import GAMES
from warumpire.rulings import YES_NO, Kind, ListOf, OneOf, Text, Whole, one_of
from warumpire.rulings.facts import Fact, facts_of
from warumpire.rulings.house import House
from warumpire.rulings.kinds import split_list
from warumpire.scenario import MOST_ENTRIES, ScenarioHeading, entries, shaping
from warumpire.scenario.drafts import (
    AREA,
    CHARACTER,
    OBJECTIVE,
    PIECE,
    RECORDS,
    SIDE,
    TOKEN,
    UNITS,
    Entry,
    Pick,
    ScenarioDraft,
    facts_in,
)
from warumpire.scenario.objectives import GENERAL
from warumpire.scenario.pieces import (
    CLASS_NAMES,
    CLASSES,
    COMPASS,
    SORTS,
    PieceEntry,
    built,
    keys_of,
)
from warumpire.scenario.shapes import LENGTHS, PAIR, POINTS
from warumpire.words import fold, known_word, quote

Choices = Sequence[tuple[str, Words]]

_LABELS = {
    "at": _p("in the editor", "Place"),
    "jump_offs": _p("in the editor", "Jump-off points"),
    "turns": _p("in the editor", "Turn limit"),
    "phases": _p("in the editor", "Phase limit"),
    "arrive_turn": _p("in the editor", "They arrive in turn"),
    "arrive_phase": _p("in the editor", "They arrive in phase"),
    "title": _p("in the editor", "Title"),
    "briefing": _p("in the editor", "Briefing"),
    "table": _p("in the editor", "Table"),
    "ground": _p("in the editor", "Ground"),
    "night": _p("in the editor", "Night"),
    "backdrop": _p("in the editor", "Backdrop"),
    "name": _p("in the editor", "Name"),
    "kind": _p("in the editor", "Kind"),
    "size": _p("in the editor", "Size"),
    "oval": _p("in the editor", "Oval"),
    "radius": _p("in the editor", "Radius"),
    "angle": _p("in the editor", "Angle"),
    "points": _p("in the editor", "Points"),
    "line": _p("in the editor", "Line"),
    "width": _p("in the editor", "Width"),
    "height": _p("in the editor", "Height"),
    "doors": _p("in the editor", "Doors"),
    "windows": _p("in the editor", "Windows"),
    "shut": _p("in the editor", "Shut"),
    "floors": _p("in the editor", "Floors"),
    "roof": _p("in the editor", "Roof"),
    "parapet": _p("in the editor", "Parapet"),
    "stairs": _p("in the editor", "Stairs"),
    "ladders": _p("in the editor", "Ladders"),
    "climbable": _p("in the editor", "Climbable"),
    "berths": _p("in the editor", "Berths"),
    "broken": _p("in the editor", "Broken"),
    "structure": _p("in the editor", "Structure"),
    "level": _p("in the editor", "Level"),
    "civilians": _p("in the editor", "Civilians"),
    "force": _p("in the editor", "Force"),
    "edge": _p("in the editor", "Edge"),
    "zones": _p("in the editor", "Zones"),
    "attacks": _p("in the editor", "Attacks"),
    "reinforcements": _p("in the editor", "Reinforcements"),
    "side": _p("in the editor", "Side"),
    "text": _p("in the editor", "Text"),
    "targets": _p("in the editor", "Targets"),
    "area": _p("in the editor", "Area"),
    "count": _p("in the editor", "Count"),
    "caches": _p("in the editor", "Caches"),
    "wounded": _p("in the editor", "Wounded"),
    "verb": _p("in the editor", "Verb"),
    "otherwise": _p("in the editor", "Otherwise"),
    "ends": _p("in the editor", "Ends"),
}
_NOT_FOR_CHARACTERS = {"name", "cost", "notes", GENERAL}
_NONE, _BOTH = _p("in the editor", "None"), _p("in the editor", "Both")


class ScenarioField(NamedTuple):
    name: str
    label: Words
    control: str
    """`text`, `long`, `measure`, `place`, `places`, `switch`, `choice`, `several` or `walls`."""
    value: Any
    help: Words = ""
    choices: Choices = ()
    usual: str = ""


@cache
def used_by(game: str) -> frozenset[str]:
    """The sorts of entry, the keys and the kinds of scenery in the game's own scenarios."""
    words = set[str]()
    for draft in (ScenarioDraft.read(scenario.text) for scenario in models()[game]):
        words |= {*draft.heading, *(pick.sort for pick in draft.picks())}
        words |= {key for sort in (SIDE, TOKEN) for each in draft.entries[sort] for key in each}
        words |= {piece["kind"] for piece in draft.entries[PIECE]}
    return frozenset(words)


class ScenarioForm:
    """For one entry or, with no pick, for the heading."""

    def __init__(self, draft: ScenarioDraft, pick: Pick | None, game: str, house: House) -> None:
        self._draft, self._pick, self._game = draft, pick, game
        self._entry = draft[pick] if pick else draft.heading
        self._sort = pick.sort if pick else ""
        self._facts = facts_in(RECORDS.get(self._sort, ScenarioHeading))
        self._of_a_unit: dict[str, Fact] = {}
        if self._sort == CHARACTER:
            self._of_a_unit = {each.name: each for each in facts_of(GAMES[game].force.entry, house)}
            self._facts = self._of_a_unit | self._facts

    def fields(self) -> Iterator[ScenarioField]:
        for key in self._keys():
            yield from self._pair(key) if self._is_a_size(key) else [self._field(key)]
        if not self._pick:
            units = [("cm", _("Centimetres")), ("in", _("Inches"))]
            yield ScenarioField(
                "unit", _("Lengths"), "choice", self._draft.unit.symbol, choices=units
            )

    def places(self) -> list[str]:
        """The keys that can be given by pointing at the table."""
        return [each.name for each in self.fields() if each.control in {"place", "places"}]

    def minimum(self) -> Iterator[ScenarioField]:
        for sort in CLASSES:
            has = sum(SORTS[each["kind"]].counts_as == sort for each in self._draft.entries[PIECE])
            least = self._draft.minimum.get(sort, "")
            yield ScenarioField(
                f"minimum.{sort}",
                capital(CLASS_NAMES[sort]),
                "number",
                least,
                _("The map has {n}", n=has),
            )

    def _is_offered(self, part: str) -> bool:
        """What its game leaves out is, while the entry has it, so that it can be taken out."""
        has_it = part in self._entry or part == self._entry.get("kind")
        return has_it or part not in GAMES[self._game].leaves_out

    def _keys(self) -> list[str]:
        return list(filter(self._is_offered, self._keys_in_any_game()))

    def _keys_in_any_game(self) -> list[str]:
        def if_used(*keys: str) -> list[str]:
            return [key for key in keys if key in used_by(self._game) or key in self._entry]

        def if_given(*keys: str) -> list[str]:
            return [key for key in keys if {key, "reinforcements"} & set(self._entry)]

        entry, sort = self._entry, self._sort
        if sort in {PIECE, AREA}:
            box = shaping.box_of(entry)
            shape = [box[0], "at", "angle"] if box else [*{"radius", "width"} & set(entry)]
            shape += ["at"] * ("radius" in entry)
            own = keys_of(entry["kind"]) if sort == PIECE else ("level",)
            course = [key for key in ("points", "line") if key in entry]
            return [*["kind"] * (sort == PIECE), "name", *shape, *own, *course]
        if sort == OBJECTIVE:
            own = tuple(entries.objective_keys(entry["kind"]))
            return ["text", "kind", "side", *own, "points", "otherwise", "ends"]
        late = ["reinforcements", *if_given("arrive_turn", "arrive_phase")]
        return {
            TOKEN: ["name", "at", "level", "civilians"],
            SIDE: ["name", "force", "edge", "zones", *if_used("attacks", "jump_offs"), *late],
            CHARACTER: [
                "name",
                "side",
                "at",
                *(k for k in self._of_a_unit if k not in _NOT_FOR_CHARACTERS),
            ],
        }.get(sort) or ["title", "briefing", "table", "ground", "night", "turns", "phases"]

    def _is_a_size(self, key: str) -> bool:
        return key in {"table", "size", "oval"}

    def _size(self, key: str) -> Any:
        box = shaping.box_of(self._entry)
        return box[1] if box else self._entry[key]

    def _pair(self, key: str) -> Iterator[ScenarioField]:
        for number, label in enumerate((_LABELS["width"], _p("in the editor", "Depth"))):
            yield ScenarioField(
                f"{key}.{number}", label, "measure", self.shown(self._size(key)[number])
            )

    def _field(self, key: str) -> ScenarioField:
        fact, value = self._facts[key], self._value(key)
        kind, label = fact.kind, self._label(key)
        field = ScenarioField(key, label, "text", value, fact.label)
        if (choices := self._choices(key)) is not None:
            if isinstance(kind, ListOf):
                control = "walls" if key in {"doors", "windows"} else "several"
                return field._replace(control=control, choices=choices, value=value or ())
            none = [("", _BOTH if key == "side" else _NONE)] * (
                not fact.required and not fact.default
            )
            return field._replace(control="choice", choices=[*none, *choices], value=value or "")
        if kind == POINTS:
            return field._replace(control="places", value=list(map(self.shown, value)))
        if kind == YES_NO:
            return field._replace(control="switch")
        if self._is_a_length(key):
            usual = SORTS[self._entry["kind"]].height if key == "height" else None
            control = "place" if kind == PAIR else "measure"
            return field._replace(control=control, value=self.shown(value), usual=self.shown(usual))
        is_text = isinstance(kind, Text | ListOf)
        control = "long" if key in {"briefing", "text"} else "text" if is_text else "number"
        return field._replace(control=control, value="" if value is None else kind.typed(value))

    def _label(self, key: str) -> Words:
        if key == "points" and self._sort == OBJECTIVE:
            return _p("victory points", "Points")
        return _LABELS.get(key) or capital(term(key))

    def _is_a_length(self, key: str) -> bool:
        return fold(key) in LENGTHS and not isinstance(self._facts[key].kind, Whole)

    def _value(self, key: str) -> Any:
        fact, entry = self._facts[key], self._entry
        if key in self._of_a_unit:
            with suppress(UmpireError):
                for written in (each for each in entry if fold(each) == fold(key)):
                    return fact.kind.read(entry[written])
            return None if fact.required else fact.default
        if key in {"roof", "parapet"}:
            piece = built(PieceEntry(**entry), 1)
            return piece.parapet if key == "parapet" else piece.height in piece.floors
        return entry.get(key, ("south",) if key == "doors" else fact.default)

    def shown(self, value: Any) -> str:
        if isinstance(value, tuple):
            return ", ".join(map(self.shown, value))
        return "" if value is None else f"{round(cm(value).number(self._draft.unit), 2):g}"

    def _choices(self, key: str) -> Choices | None:
        draft, kind = self._draft, self._facts[key].kind
        if key == "kind" and self._sort == PIECE:
            return [(id, capital(SORTS[id].name)) for id in sorted(entries.kinds_like(self._entry))]
        if key == "kind" and self._sort == OBJECTIVE:
            return [choice for choice in _choices_of(kind) if self._is_offered(choice[0])]
        if key == "force":
            ids = dict.fromkeys((*GAMES[self._game].sample_forces(), self._entry[key]))
            return [(id, sample_label(id)) for id in ids]
        if key == "targets":
            found = entries.targets_for(draft, self._entry["kind"])
            return [(id, self._placed(pick) if pick else _("The general")) for id, pick in found]
        if sort := {"side": SIDE, "area": AREA, "zones": AREA}.get(key):
            return [(draft.id_of(pick), draft.name_of(pick)) for pick in draft.picks(sort)]
        kind = kind.kind if isinstance(kind, ListOf) else kind
        return _choices_of(kind) if isinstance(kind, OneOf) else None

    def _placed(self, pick: Pick) -> Words:
        """A piece with no name of its own is told from its like by where it is."""
        entry, name = self._draft[pick], self._draft.name_of(pick)
        if "name" in entry or pick.sort != PIECE:
            return name
        place = self.shown(shaping.snapped(self._draft, shaping.middle_of(entry)))
        return _("{name} at {place}", name=name, place=place)

    def fill(self, name: str, typed: Sequence[str]) -> None:
        """`size.0` is one of a pair, and `line.3` one of a list. Nothing typed takes a key out."""
        key, _dot, part = name.partition(".")
        last = typed[-1].strip() if typed else ""
        if not self._pick and key in {"unit", "minimum"}:
            return self._fill_heading(part, last)
        offered = [*self._keys(), *["backdrop"] * (not self._pick)]
        fact = self._facts[key := known_word(key, offered, _("a key"))]
        with about(self._label(key)):
            value = self._part(key, part, last) if part else self._read(key, typed, last)
            if value is None and (fact.required or key == "table"):
                raise UmpireError(_("it cannot be left empty."))
        if key == "kind" and self._pick:
            return entries.change_kind(self._draft, self._pick, value)
        for written in [each for each in self._entry if each != key and fold(each) == fold(key)]:
            del self._entry[written]
        if value is None or value == fact.default:
            self._entry.pop(key, None)
        else:
            self._entry[key] = fact.kind.write(value) if key in self._of_a_unit else value
        return None

    def _fill_heading(self, sort: str, typed: str) -> None:
        if not sort:
            self._draft.unit = UNITS[known_word(typed, UNITS, _("a unit"))]
        elif typed:
            least = Whole(0, MOST_ENTRIES).read(typed)
            self._draft.minimum[known_word(sort, CLASSES, _("a class of scenery"))] = least
        else:
            self._draft.minimum.pop(sort, None)

    def _read(self, key: str, typed: Sequence[str], last: str) -> Any:
        kind: Kind[Any] = self._facts[key].kind
        if key in {"doors", "windows"}:
            return ListOf(one_of(*COMPASS)).read(",".join(typed))
        if isinstance(kind, ListOf) and self._choices(key) is not None:
            return kind.read(list(typed))
        if not last:
            return False if kind == YES_NO else None
        if not self._is_a_length(key):
            return kind.read(last)
        is_several = kind == PAIR or isinstance(kind, ListOf)
        return kind.read(self._lengths(last) if is_several else self._length(last))

    def _part(self, key: str, part: str, typed: str) -> Any:
        is_a_size = self._is_a_size(key)
        points = self._entry.get(key, ()) if self._facts[key].kind == POINTS else ()
        items = list(self._size(key) if is_a_size else points)
        if part not in map(str, range(len(items))):
            raise UmpireError(_("it has no part {part}.", part=quote(part)))
        if is_a_size:
            items[int(part)] = self._length(typed)
        else:
            items[int(part) : int(part) + 1] = [PAIR.read(self._lengths(typed))] if typed else []
        return tuple(items)

    def _length(self, typed: object) -> float:
        return read_length(typed, self._draft.unit).cm

    def _lengths(self, typed: str) -> list[float]:
        return [self._length(each) for each in split_list(typed)]


def first_unit(game: str, house: House) -> Entry:
    """The least that the game needs to be told of a character."""
    needed = (each for each in facts_of(GAMES[game].force.entry, house) if each.required)
    return {each.name: each.kind.choices[0].id for each in needed if isinstance(each.kind, OneOf)}


def _choices_of(kind: Any) -> Choices:
    return [(choice.id, choice.label) for choice in kind.choices]
