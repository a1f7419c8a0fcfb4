"""What has been built or broken, and what a real table must be told of it."""

from warumpire.board.scenery import Fieldwork
from warumpire.engine.sequence.fieldworks import cover_of, going_of
from warumpire.games.raid import hooks
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState
from warumpire.messages import Words, _


def standing(game: RaidState, rules: RaidRules) -> tuple[Fieldwork, ...]:
    """A breach goes with its bridge, if that burns."""
    layout = game.mission.layout
    built = hooks.SCENERY(rules, layout.breaches if layout else (), game)
    gone = built and game.burnt_down()
    return tuple(each for each in built if each.id.partition("/")[0] not in gone) if gone else built


def cover_to_mind(game: RaidState, rules: RaidRules) -> Words:
    return "" if game.on_screen else cover_of(standing(game, rules))


def going_to_mind(game: RaidState, rules: RaidRules) -> Words:
    if game.on_screen:
        return ""
    to_cross = _("An obstacle, which takes {cost} of a move: {works}.", cost=rules.obstacle_cost)
    return going_of(standing(game, rules), "foot", to_cross)
