"""The scenario's map, for players at a real table. It is the printed sheet's, and so no secret."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from warumpire.app.play.games import Club
from warumpire.app.scenarios.maps import map_scene, zone_depth
from warumpire.languages import Language, spoken
from warumpire.lengths import LengthUnit
from warumpire.messages import Words
from warumpire.paper.plan import MapLabel, MapSheet
from warumpire.plugins.installed import GAMES
from warumpire.render.board import picture_on_screen, view_box
from warumpire.scenario import read_scenario

PINS_ACROSS = 18
"""Fewer than on paper, as a phone is narrower."""


@dataclass(frozen=True)
class TableMap:
    picture: Markup
    box: str
    pin_size: float
    caption: Words
    mission: list[MapLabel]
    """Zones, tokens, jump-off points, and the scenery that an objective is about."""
    scenery: list[MapLabel]


class SeatMap(NamedTuple):
    map: TableMap
    in_view: bool


def seat_map(club: Club, id: str, unit: LengthUnit | None) -> SeatMap | None:
    """By the game's own values. There is none on screen, or if its scenario has no map."""
    with club.reading(id) as sitting:
        state, game = sitting.match.state, GAMES[sitting.setup.game]
        if state.on_screen or not state.scenario or state.mission.layout is None:
            return None
        house = sitting.match.rulebook.house(state.house)
        depth, in_view = zone_depth(game.id, house), game.is_setting_up(state)
    drawn = _drawn(state.scenario, game.id, depth, unit or game.paperwork.unit, spoken())
    return SeatMap(drawn, in_view)


@lru_cache(64)
def _drawn(text: str, game: str, depth: float, unit: LengthUnit, language: Language) -> TableMap:
    scenario = read_scenario(text).called("", game)
    scene = map_scene(scenario, depth)
    sheet = MapSheet(scenario, scene, unit, PINS_ACROSS)
    targets = {id for objective in scenario.objectives for id in objective.targets}
    aims = {str(n) for n, piece in enumerate(sheet.layout.pieces, 1) if piece.id in targets}
    mission = [pin for pin in sheet.pins if pin.sort == "mission" or pin.text in aims]
    scenery = [pin for pin in sheet.pins if pin not in mission]
    drawn = picture_on_screen(scene, scenario.title)
    return TableMap(drawn, view_box(scene), sheet.pin_size, sheet.caption, mission, scenery)
