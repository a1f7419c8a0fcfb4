"""Deployment on screen: the edges, the mission's own characters, and then a unit at a time."""

from warumpire.board import formation
from warumpire.board.formation import Move
from warumpire.engine import OK, Option
from warumpire.engine.asking.unit_plans import Deploying
from warumpire.engine.sequence.placing import MOVES, Placement
from warumpire.games.raid.screen.figures import RaidFigures
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.messages import _, _n
from warumpire.scenario.survey import HEADINGS

RULE = "raid.deploy"


def set_out(field: RaidFigures) -> bool:
    """`queue` has the side whose turn it is to place first. By post, it places all that it has."""
    game = field.game
    for unit in _waiting(game):
        _place_character(field, unit)
    for side in game.queue or game.in_order():
        if units := [unit for unit in _waiting(game) if unit.side == side]:
            _place_one(field, units)
            game.queue = [side, game.enemy(side)] if game.by_post else [game.enemy(side), side]
            break
    if _waiting(game):
        return False
    game.queue = []
    return True


def _waiting(game: RaidState) -> list[RaidUnit]:
    return [unit for unit in game.units.values() if unit.figures and not unit.stands]


def _place_character(field: RaidFigures, unit: RaidUnit) -> None:
    """If there is no room where the mission puts it, it deploys with the rest."""
    character = field.mission.characters.get(unit.character)
    if character and character.at:
        bases, facing = field.due(unit), HEADINGS[field.game.edges[unit.side]]
        anchor = (*character.at, field.levels_at(character.at)[0])
        if placed := formation.set_down(list(bases.values()), anchor, facing, field.drill(unit)):
            field.place(unit, dict(zip(bases, map(Move.none, placed), strict=True)))


def _place_one(field: RaidFigures, units: list[RaidUnit]) -> None:
    game, unit, depth = field.game, units[0], field.rules.zone_depth.cm
    while True:
        plan = Deploying(field, unit, field.mission, RULE, depth, game.edges[unit.side])
        others = [
            Option(other.id, _("Deploy {unit} instead", unit=other.name), aside=True)
            for other in units
            if other is not unit
        ]
        prompt = _("Deploy {unit}", unit=unit.name)
        question = Placement(unit.side, unit.id, prompt, (OK, *others), rule=RULE, planner=plan)
        picked, facts = field.play.ask(question)
        if picked == OK.id:
            break
        unit = game.units[picked]
    field.place(unit, dict(zip(plan.bases, facts[MOVES], strict=True)))
    text = unit.does(_n("{unit} deploys.", "{unit} deploy."))
    field.play.act(RULE, text, unit.side)
