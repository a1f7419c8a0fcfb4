"""The Maintenance Phase."""

from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.engine import SCORE, Form, Option, Question, switch
from warumpire.games.raid import hooks
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.sequence import harm
from warumpire.games.raid.sequence.victory import is_broken, is_decided
from warumpire.games.raid.settings import RaidRules
from warumpire.messages import _, _n
from warumpire.rulings import Flag, ruling

RULE = "raid.maintenance"


def begin(play: RaidPlay) -> None:
    game = play.game
    play.heading(_("Turn {turn}: Maintenance Phase", turn=game.turn))
    game.queue, game.stage = [each.id for each in game.burning()], "flames"


class Rising(NamedTuple):
    rises: Annotated[bool, Flag(_("a figure rises"), _("none rises"))]


@ruling("raid.titles", int, Rising)
def rise(dice: Dice, needed: int, rules: RaidRules) -> Rising:
    return Rising(dice.passes(needed, "raid.titles", _("to regain a figure")))


def recover(play: RaidPlay) -> None:
    units = [unit for side in play.game.in_order() for unit in play.game.living(side)]
    titled = [(unit, title) for unit in units if (title := unit.titled(play.rules))]
    for unit, title in titled:
        if title.rises_on and unit.figures < unit.started:
            form = Form.of(Rising, switch("rises", _("A figure rises")))
            text = _n("{unit} rolls to regain a figure", "{unit} roll to regain a figure")
            [rises] = play.rule(unit.side, unit.id, unit.does(text), rise, title.rises_on, form)
            unit.figures += rises and play.ground.raise_one(unit)
    for unit, title in titled:
        if unit.fleeing and title.stops_fleeing:
            unit.fleeing = False
            text = _n("{unit} stops fleeing.", "{unit} stop fleeing.")
            play.say("raid.titles", unit.does(text), unit.side)
    for unit in units:
        if unit.fleeing and unit.figures:
            harm.flee(play, unit)
    play.game.stage = "turn-end"


def end_turn(play: RaidPlay) -> None:
    """It waits for a tap, or the hands would be gone before a card could repeat the last roll."""
    game = play.game
    broken = [side for side in game.sides if is_broken(game, side, play.rules)]
    over = broken or game.turn >= game.last_turn(play.rules.turns) or is_decided(play)
    label = _("Score the game") if over else _("Begin turn {turn}", turn=game.turn + 1)
    prompt = _("Turn {turn} is over", turn=game.turn)
    options = [Option("next", label)]
    play.ask(Question(game.holder, "turn-end", prompt, options, rule=RULE, for_either=game.tracked))
    hooks.TURN_END(play)
    play.say(RULE, _("Used, Shelter and Strengthen are cleared, and hands are discarded."))
    for unit in game.units.values():
        unit.used = unit.sheltered = unit.strengthened = False
    for side in game.sides.values():
        side.hand, side.has_led = {}, False
    for id in broken:
        text = _("{side}: {percent}% of the units are lost, or more.", side=game.names[id])
        play.say("raid.game-end", text.given(percent=play.rules.breaking_percent), id)
    game.stage = SCORE if over else "draw"
