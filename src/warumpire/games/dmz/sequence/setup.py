"""Before the first phase: force morale, support points and the patrol phase."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from warumpire.dice import FACES, Dice, Rehearsal
from warumpire.engine import Form, count
from warumpire.engine.sequence.roll_off import roll_off
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules.command import Morale, Troops, morale_start
from warumpire.games.dmz.sequence import caches
from warumpire.games.dmz.settings import DmzRules
from warumpire.messages import _, _n
from warumpire.numerals import as_number
from warumpire.rulings import Count, ruling

RULE = "dmz.scenarios"


class Budget(NamedTuple):
    points: Annotated[int, Count(_n("support point", "support points"))]


@ruling(RULE, bool, Budget)
def support_points(dice: Dice, is_an_attack: bool, rules: DmzRules) -> Budget:
    if is_an_attack:
        return Budget(dice.total(rules.attack_dice, "dmz.support-budget", _("for the attacker")))
    return Budget(dice.total(rules.support_dice, RULE, _("for support points")))


class HeadStart(NamedTuple):
    moves: Annotated[int, Count(_n("free move", "free moves"))]


@ruling(RULE, tuple, HeadStart)
def free_moves(dice: Dice, nothing: tuple[()], rules: DmzRules) -> HeadStart:
    return HeadStart(dice.total(rules.free_patrol_moves, RULE, _("for free patrol moves")))


def brief(play: DmzPlay) -> None:
    game = play.game
    rules, sides = play.rules, list(game.sides.values())
    play.heading(_("Before the game"))
    for side in sides:
        troops = Troops(quality=rules.platoons[side.platoon].quality)
        least, most = min(rules.starting_morale), max(rules.starting_morale)
        ladder = [morale_start(Rehearsal(face), troops, rules).morale for face in FACES]
        by_roll = _("On 1 to 6 it is {ladder:, }.", ladder=ladder)
        form = Form.of(
            Morale, count("morale", _("Force morale"), most, least, least), detail=by_roll
        )
        prompt = _("{side}, at the start", side=game.names[side.id])
        side.morale = play.rule(side.id, "morale", prompt, morale_start, troops, form).morale
        side.first_morale = side.morale
    if unagreed := [side for side in sides if side.points is None]:
        attacker = game.attacker
        number, faces = rules.attack_dice if attacker else rules.support_dice
        told = Form.of(Budget, count("points", _("Points"), number * faces, number))
        prompt = _("Support points")
        [rolled] = play.rule(unagreed[0].id, "points", prompt, support_points, bool(attacker), told)
        best = max(rules.platoons[side.platoon].rating for side in sides)
        for side in unagreed:
            share = rolled // 2 if attacker not in {"", side.id} else rolled
            side.points = str(share + best - rules.platoons[side.platoon].rating)
    for side in sides:
        side.points = str(hooks.SUPPORT_POINTS(play, Fraction(side.points or 0), side))
        points = as_number(Fraction(side.points or 0))
        text = _n("{side}: {n} support point.", "{side}: {n} support points.", points)
        play.say(RULE, text.given(side=game.names[side.id]), side.id)
    game.stage = "supports"


def first_player(play: DmzPlay) -> None:
    game = play.game
    one, other = game.sides.values()
    if game.attacker:
        game.active = game.attacker
        play.say(RULE, _("{side}: the attacker goes first.", side=game.names[game.active]))
        if not game.mission.sides[game.active].jump_offs:
            number, faces = play.rules.free_patrol_moves
            form = Form.of(HeadStart, count("moves", _("Free moves"), number * faces, number))
            prompt = _("Patrolling")
            [game.free_moves] = play.rule(game.active, "free", prompt, free_moves, (), form)
    elif one.morale == other.morale:
        play.say(RULE, _("Force morale is equal, so the sides roll off."))
        game.active = roll_off(play, "first", _("Who goes first"), RULE, {one.id: 0, other.id: 0})
    else:
        game.active = max(one, other, key=lambda side: side.morale).id
        text = _("{side}: the higher force morale goes first.", side=game.names[game.active])
        play.say(RULE, text)
    game.patrolling, game.stage = game.active, "patrolling"
    for side in game.sides.values():
        side.jump_offs = len(game.mission.sides[side.id].jump_offs) or side.jump_offs


def patrol(play: DmzPlay) -> None:
    if play.ground.patrol():
        play.game.stage = "works"


def prepare(play: DmzPlay) -> None:
    hooks.PREPARING(play)
    caches.hide(play)
    play.alert_solo("prepared")
    play.game.stage = "command"
