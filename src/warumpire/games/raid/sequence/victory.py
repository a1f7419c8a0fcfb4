"""Secret missions, and the score."""

from typing import Annotated, NamedTuple

from warumpire.dice import D6, SIDES, Dice
from warumpire.engine import Form, count
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidSide, RaidState
from warumpire.messages import Message, _, _n, full_stop
from warumpire.missions import scoring
from warumpire.rulings import Named, ruling

RULE = "raid.victory"
BREAK_THROUGH, HOLD_THE_LINE, KEEP_THE_GENERAL = range(3)


class Secret(NamedTuple):
    die: Annotated[int, Named(_("The die"), _("number {value} on the die"))]


@ruling("raid.scenario", tuple, Secret)
def mission_roll(dice: Dice, nothing: tuple[()], rules: RaidRules) -> Secret:
    return Secret(dice.total(D6, "raid.scenario", _("for a secret mission")))


def which_mission(side: RaidSide) -> int:
    return (side.mission - 1) // 2


def mission_of(side: RaidSide, rules: RaidRules) -> Message:
    return (
        _("End with a figure within {reach} of the enemy's edge"),
        _("End with no enemy within {reach} of your own edge"),
        _("End with your general on the table"),
    )[which_mission(side)].given(reach=rules.mission_reach)


def roll_mission(play: RaidPlay) -> None:
    game = play.game
    if len(game.queue) == len(game.sides):
        play.heading(_("Before the game"))
    side = game.sides[game.queue.pop(0)]
    form = Form.of(Secret, count("die", _("The die"), SIDES, least=1))
    prompt = _("Your secret mission")
    [side.mission] = play.rule(
        side.id, "mission", prompt, mission_roll, (), form, always_rolled=True, secret=True
    )
    text = _("A secret mission goes to {side}.", side=game.names[side.id])
    play.act("raid.scenario", text, side.id)
    play.say("raid.default-missions", full_stop(mission_of(side, play.rules)), side.id, secret=True)
    if not game.queue:
        game.stage = "strategy"


def is_broken(game: RaidState, side: str, rules: RaidRules) -> bool:
    units = [unit for unit in game.units.values() if unit.side == side]
    return 100 * sum(map(game.is_lost, units)) >= rules.breaking_percent * len(units)


def points_lost(game: RaidState, side: str) -> float:
    units = (unit for unit in game.units.values() if unit.side == side)
    return sum(game.lost_by(unit) * unit.price for unit in units)


def _mission_done(play: RaidPlay, side: RaidSide) -> bool:
    if not side.mission:
        return False
    mission = mission_of(side, play.rules)
    text = _(
        "The secret mission of {side}: {mission}.", side=play.game.names[side.id], mission=mission
    )
    play.say("raid.default-missions", text, side.id)
    if which_mission(side) == KEEP_THE_GENERAL:
        own = (unit for unit in play.game.units.values() if unit.side == side.id)
        return any(unit.general and not (play.game.is_lost(unit) or unit.fleeing) for unit in own)
    return play.ground.edge_mission(side, mission, which_mission(side) == BREAK_THROUGH)


def is_decided(play: RaidPlay) -> bool:
    """Whether an objective that ends the game is done, or a side has nobody left on the table."""
    game = play.game
    return not all(map(game.living, game.sides)) or scoring.is_decided(game.objectives(play.rules))


def score(play: RaidPlay) -> None:
    game, rules, other = play.game, play.rules, play.rules.other_points
    play.heading(_("The score"))
    play.reveal()
    main = scoring.points(play, game.objectives(rules), game.in_order())
    for id, side in game.sides.items():
        enemy, standing = game.enemy(id), not is_broken(game, id, rules)
        generals = (unit for unit in game.units.values() if unit.side == enemy and unit.general)
        aims = {
            _("{n} for the mission"): main[id] * standing,
            _("{n} for the secret mission"): other * (standing and _mission_done(play, side)),
            _("{n} for the general"): other * any(map(game.is_lost, generals)),
            _("{n} for casualties"): other * (points_lost(game, enemy) > points_lost(game, id)),
        }
        side.victory_points = sum(aims.values())
        won = [aim.given(n=points) for aim, points in aims.items() if points] or _("nothing")
        play.act(RULE, _("To {side}: {won}.", side=game.names[id], won=won), id)
    first, second = sorted(game.sides.values(), key=lambda side: -side.victory_points)
    most, least = first.victory_points, second.victory_points
    why = _n("{n} victory point to {least}.", "{n} victory points to {least}.", most, least=least)
    play.finish(RULE, first.id if most > least else None, why)
