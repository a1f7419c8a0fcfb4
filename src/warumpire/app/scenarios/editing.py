"""Editing a scenario. The page holds its text, and each edit gives the next text."""

import re
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from warumpire.app.play.starting import GamePlan, muster
from warumpire.app.scenarios.catalogue import game_of, misfits
from warumpire.app.scenarios.fields import ScenarioForm, first_unit
from warumpire.app.scenarios.files import for_editing, models
from warumpire.app.scenarios.maps import map_warnings, usual_mission
from warumpire.board.shapes import Point
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.messages import Words, _, _p, capital, joined, stock_text
from warumpire.rulings.house import House
from warumpire.scenario import entries, loose_ends, read_unfinished, shaping
from warumpire.scenario.drafts import AREA, CHARACTER, OBJECTIVE, SIDE, TOKEN, Pick, ScenarioDraft
from warumpire.scenario.faults import parted
from warumpire.scenario.pieces import SORTS
from warumpire.scenario.shapes import ENTRIES, MOST_POINTS
from warumpire.words import known_word, quote

_Number = Annotated[float, Field(ge=-5000, le=5000)]
_NUMBERED = re.compile(rf"(?:{'|'.join(ENTRIES)}) \d+")


class Edit(BaseModel):
    """Points are in centimetres."""

    do: Literal[
        "add", "copy", "delete", "front", "back", "move", "nudge", "turn", "scale", "drag", "place",
        "fill",
    ]  # fmt: skip
    of: str = ""
    """The entry, such as `piece 3`. With none, it is the heading."""
    name: str = ""
    """Of what is added, of a handle, or of a field."""
    shape: str = ""
    points: list[tuple[_Number, _Number]] = Field([], max_length=MOST_POINTS)
    by: _Number = 0
    typed: list[str] = []

    @property
    def point(self) -> Point:
        if not self.points:
            raise UmpireError(_("Point at the table first."))
        return self.points[-1]


class Finding(NamedTuple):
    text: Words
    is_fault: bool
    """It cannot be played until this is mended."""
    pick: Pick | None = None


class Editor:
    def __init__(self, text: str, house: House) -> None:
        self.text, self._house = for_editing(_cleaned(text)), house
        self.draft = ScenarioDraft.read(self.text)
        self.game = known_word(
            game_of(read_unfinished(self.text)), models(), _("a game with a map")
        )

    def form(self, pick: Pick | None) -> ScenarioForm:
        return ScenarioForm(self.draft, pick, self.game, self._house)

    def after(self, edit: Edit) -> tuple["Editor", Pick | None]:
        """Also gives the entry to look at next. An edit that would spoil an entry is refused."""
        draft = self.draft
        unworded = [o for o in draft.entries[OBJECTIVE] if o["text"] == entries.wording(draft, o)]
        pick = self.try_out(edit)
        entries.pin_targets(draft)
        for objective in unworded if edit.name != "text" else ():
            objective["text"] = entries.wording(draft, objective)
        try:
            return Editor(draft.text(), self._house), pick
        except UmpireError as error:
            first, *rest = map(_without_number, error.lines)
            raise UmpireError(capital(first), *rest) from None

    def try_out(self, edit: Edit) -> Pick | None:
        """It changes the draft and not the text, and checks little."""
        draft = self.draft
        entries.pin_targets(draft)
        pick = draft.find(edit.of)
        if edit.do == "add":
            return self._add(edit)
        if edit.do == "fill" and (pick or not edit.of):
            self.form(pick).fill(edit.name, edit.typed)
            return pick
        if pick is None:
            raise UmpireError(_("Pick something first."))
        if edit.do == "copy":
            return entries.copy(draft, pick)
        if edit.do in {"front", "back"}:
            return entries.restack(draft, pick, edit.do == "front")
        if edit.do == "delete":
            entries.delete(draft, pick)
            return None
        if pick.sort == OBJECTIVE:
            raise UmpireError(_("That is not on the map."))
        self._reshape(pick, edit)
        return pick

    def _add(self, edit: Edit) -> Pick:
        draft, name = self.draft, edit.name
        if name == OBJECTIVE:
            return entries.add_objective(draft)
        if name == CHARACTER:
            return entries.add_character(draft, first_unit(self.game, self._house))
        if name == TOKEN:
            return entries.add_token(draft, edit.point)
        kind = known_word(name, (AREA, *SORTS), _("something to add"))
        shape = known_word(edit.shape, shaping.shapes_for(kind), _("a shape that it can have"))
        points = edit.points or [edit.point]
        if kind == AREA:
            return entries.add_area(draft, shape, points)
        return entries.add_piece(draft, kind, shape, points)

    def _reshape(self, pick: Pick, edit: Edit) -> None:
        draft, entry, step = self.draft, self.draft[pick], shaping.GRID[self.draft.unit]
        match edit.do:
            case "move":
                shaping.move(draft, entry, edit.point)
            case "nudge":
                shaping.move(draft, entry, (edit.point[0] * step, edit.point[1] * step))
            case "turn":
                shaping.turn(draft, entry, edit.by)
            case "scale":
                shaping.scale(draft, entry, 1.1 if edit.by > 0 else 1 / 1.1)
            case "place":
                at = shaping.snapped(draft, edit.point)
                key = known_word(edit.name, self.form(pick).places(), _("something to place"))
                entry[key] = at if key == "at" else (*entry.get(key, ()), at)
            case "drag":
                handles = {handle.id: handle for handle in shaping.handles(draft, pick)}
                handle = handles[known_word(edit.name, handles, _("a handle"))]
                shaping.drag(draft, entry, handle, edit.point)

    @property
    def usual_mission(self) -> Words:
        """What it is played for, unless it has objectives."""
        usual = usual_mission(read_unfinished(self.text).called("", self.game), self._house)
        return usual.text if usual else ""

    def findings(self) -> list[Finding]:
        """A game is set up too, as only that reads the characters and the forces."""
        scenario = read_unfinished(self.text).called("", self.game)
        faults = [*misfits(scenario), *loose_ends(scenario)] or list(
            entries.on_the_wrong_side(self.draft)
        )
        if faults:
            return list(map(self._fault, faults))
        try:
            muster(GamePlan(scenario, self._house, anyway=True, on_screen=True))
        except UmpireError as error:
            faults = error.lines
        warnings = map_warnings(scenario, self._house)
        return [*map(self._fault, faults), *(Finding(each, False) for each in warnings)]

    def _fault(self, fault: Words) -> Finding:
        """A file's faults go by ids and numbers, where the editor has names."""
        draft, (subject, rest) = self.draft, parted(fault)
        for pick in draft.picks():
            by_id = pick.sort != OBJECTIVE and f"{pick.sort} {quote(draft.id_of(pick))}"
            if subject in {str(pick), by_id}:
                return Finding(joined([draft.name_of(pick), rest], ": "), True, pick)
        if subject == SIDE:
            fault = joined([_p("in the editor", "Side"), rest], ": ")
        return Finding(capital(fault), True)


def _without_number(fault: Words) -> Words:
    place, rest = parted(fault)
    return rest if _NUMBERED.fullmatch(place) else fault


def _cleaned(text: str) -> str:
    """As it will be when it is read from a file."""
    return Source.of_text(stock_text("The scenario"), text).text()
