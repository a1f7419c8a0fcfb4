"""A scenario's map, with its zones as deep as the rules in force make them."""

from dataclasses import replace

from markupsafe import Markup

from warumpire.board.scene import Scene, Zone
from warumpire.engine.ruleset import UsualMission
from warumpire.messages import Words
from warumpire.plugins.installed import GAMES
from warumpire.render.board import picture, picture_on_screen
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.scenario import Scenario
from warumpire.scenario.survey import USUAL_DEPTH, empty_scene, strip, warnings


def zone_depth(game: str, house: House) -> float:
    """In centimetres."""
    depth = GAMES[game].paperwork.zone_depth
    return depth(GAMES[game].settings(Reader(house))).cm if depth else USUAL_DEPTH


def with_edge_zones(scene: Scene, scenario: Scenario, depth: float) -> Scene:
    along_edges = [
        Zone(side.name, strip(scenario, side.edge, depth), side.id)
        for side in scenario.sides.values()
        if GAMES[scenario.game].deploys_by_edge and side.edge and not side.zones
    ]
    return scene._replace(zones=(*along_edges, *scene.zones))


def map_scene(scenario: Scenario, depth: float) -> Scene:
    return with_edge_zones(empty_scene(scenario, deploys_by_edge=False), scenario, depth)


def map_picture(scenario: Scenario, house: House, on_screen: bool = False) -> Markup:
    """It is empty if there is no map. Only on screen does it have its backdrop."""
    if scenario.layout is None:
        return Markup()
    scene = map_scene(scenario, zone_depth(scenario.game, house))
    return (picture_on_screen if on_screen else picture)(scene, scenario.title)


def usual_mission(scenario: Scenario, house: House) -> UsualMission | None:
    game = GAMES[scenario.game]
    if scenario.objectives or not game.ruleset.usual_mission:
        return None
    return game.ruleset.usual_mission(scenario, game.settings(Reader(house)))


def map_warnings(scenario: Scenario, house: House) -> list[Words]:
    if usual := usual_mission(scenario, house):
        scenario = replace(
            scenario, objectives=usual.objectives, areas={**scenario.areas, **usual.areas}
        )
    return list(warnings(scenario, zone_depth(scenario.game, house)))
