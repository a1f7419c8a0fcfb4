"""Laying claymores, and firing them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from warumpire.board.bases import Base, middle
from warumpire.board.scene import BLAST
from warumpire.board.shapes import Point, bearing
from warumpire.engine import Form, Option, Preview, Question, switch
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.hooks import Ambush
from warumpire.games.dmz.screen.country import Bases
from warumpire.games.dmz.screen.survey import DmzSurvey, attack, bases_of
from warumpire.games.dmz.sequence.harm import harm_form, pin_for_now, suffer
from warumpire.games.dmz.sequence.infantry import Entrench
from warumpire.games.dmz.sequence.interrupts import Interrupt
from warumpire.games.dmz.sequence.leading import InCommand, LeaderOrder
from warumpire.games.dmz.sequence.supports import could_have
from warumpire.games.dmz.state import DmzSide, Support
from warumpire.games.dmz.supplements.claymore import screen, table
from warumpire.games.dmz.supplements.claymore.force import ROLE
from warumpire.games.dmz.supplements.claymore.rules import (
    Blast,
    Trigger,
    claymore,
    claymore_trigger,
)
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.games.dmz.supplements.claymore.shots import MineShot
from warumpire.games.dmz.supplements.claymore.state import minefield, mines_of
from warumpire.games.dmz.troops import DmzUnit, Team
from warumpire.messages import Words, _, _n, joined

RULE = "dmz.claymore-trigger"


class EntrenchUnmined(Entrench):
    """On screen it is aimed whenever the side could have a claymore, so that this tells nothing."""

    mined = False

    def _spare(self, play: DmzPlay, team: Team) -> Support | None:
        spare = play.game.unspent(team.side, "entrenchment")
        return next(
            (e for e in spare if bool(mines_of(play.game, e).claymores) == self.mined), None
        )

    def legal(self, play: DmzPlay, team: Team, trench: Support) -> bool:
        return self._spare(play, team) is not None

    def carry_out(self, play: DmzPlay, team: Team, trench: Support) -> None:
        game, spare = play.game, self._spare(play, team) or trench
        mines, others = mines_of(game, spare), mines_of(game, trench)
        minefield(game, team.side).mines |= {spare.id: others, trench.id: mines}
        super().carry_out(play, team, trench)
        if game.on_screen and (self.mined or could_have(play, team.side, ROLE)):
            prompt = _("Which way does {trench} face?", trench=trench.name)
            mines.aim = screen.ask_aim(play, game.unit(team), prompt, mined=self.mined)
        if self.mined:
            arc = play.rules.of(ClaymoreRules).claymore_arc
            text = _("Its claymore is aimed, and the arc of {arc}° is now fixed.", arc=arc)
            play.say("dmz.claymore-arc", text, team.side, secret=True)


class EntrenchMined(EntrenchUnmined):
    id, hint, mined = "dig-mined", _("with a claymore"), True


class OrderClaymore(LeaderOrder[Support]):
    """The team that holds the entrenchment must be in his range, and keeps its activation."""

    id = label = "claymore"

    def __init__(self, rules: ClaymoreRules) -> None:
        self.cost = rules.claymore_initiative

    def targets(self, play: DmzPlay, command: InCommand) -> Iterator[Support]:
        return (t for t in _armed(play, command.side) if play.game.teams[t.holder] in command.teams)

    def legal(self, play: DmzPlay, command: InCommand, trench: Support) -> bool:
        return _has_a_target(play, trench)

    def option(self, play: DmzPlay, command: InCommand, trench: Support) -> Option:
        label = _("Claymore at {trench}", trench=trench.name)
        return super().option(play, command, trench)._replace(label=label)

    def preview(self, play: DmzPlay, command: InCommand, trench: Support) -> Preview:
        return _preview(play, trench)

    def pay(self, play: DmzPlay, command: InCommand, trench: Support) -> None:
        """Not until a target is named."""

    def carry_out(self, play: DmzPlay, command: InCommand, trench: Support) -> None:
        if shots := _name_targets(play, trench, _holder(play, trench)):
            trigger = Trigger(initiative=command.initiatives)
            super().pay(play, command, trench)
            _fire_from(play, trench, trigger, shots)


class InterruptWithClaymore(Interrupt[Support]):
    id = "claymore"

    def targets(self, play: DmzPlay, side: DmzSide) -> Iterator[Support]:
        return _armed(play, side.id)

    def legal(self, play: DmzPlay, side: DmzSide, trench: Support) -> bool:
        return _has_a_target(play, trench)

    def option(self, play: DmzPlay, side: DmzSide, trench: Support) -> Option:
        label = _("Claymore at {trench}", trench=trench.name)
        return Option(f"{self.id}:{trench.id}", label, self.group)

    def preview(self, play: DmzPlay, side: DmzSide, trench: Support) -> Preview:
        return _preview(play, trench)

    def pay(self, play: DmzPlay, side: DmzSide, trench: Support) -> None:
        """Not until a target is named."""

    def carry_out(self, play: DmzPlay, side: DmzSide, trench: Support) -> None:
        if shots := _name_targets(play, trench, _holder(play, trench)):
            trigger = Trigger(own_phase=False, chain_dice=side.chain_dice)
            super().pay(play, side, trench)
            _fire_from(play, trench, trigger, shots)


def show_its_chances(play: DmzPlay, shown: Preview, ambush: Ambush, men: Sequence[Base]) -> Preview:
    """A real table is asked whenever the side could have claymores, so that this tells nothing."""
    if (support := ambush.support) is None or not could_have(play, support.side, ROLE):
        return shown
    rules, own = play.rules.of(ClaymoreRules), tuple(men)
    if not mines_of(play.game, support).claymores:
        return shown._replace(rule=RULE)
    if not play.game.on_screen:
        return shown._replace(text=joined([shown.text, table.by_band(rules)]), rule=RULE)
    if (aim := next(_ways_to_point(play, ambush, own), None)) is None:
        return shown._replace(text=joined([shown.text, _("No claymore could harm anyone.")]))
    facing, survey = bearing(middle(own), aim), DmzSurvey(play.game, play.rules)
    found = screen.shots(survey, support.side, own, facing)
    found.sort(key=lambda shot: shot.target.id != ambush.target.id)
    text = _("A claymore could strike {all:; }.", all=[screen.described(e, rules) for e in found])
    stakes = screen.preview(play, support.side, own, facing, found).stakes
    sketch = shown.sketch._replace(fans=(screen.fan(rules, own, facing),))
    return shown._replace(text=text, sketch=sketch, stakes=stakes)


def _ways_to_point(play: DmzPlay, ambush: Ambush, own: Bases) -> Iterator[Point]:
    """At the ambush's own target first."""
    enemies = play.game.infantry(ambush.target.side)
    enemies.sort(key=lambda unit: unit.id != ambush.target.id)
    return screen.ways_to_point(DmzSurvey(play.game, play.rules), own, enemies)


def open_the_ambush(play: DmzPlay, ambush: Ambush) -> None:
    """The question comes whenever the side could have claymores, so that it tells nothing."""
    if (support := ambush.support) is None:
        return
    game, side, mines = play.game, support.side, mines_of(play.game, support)
    while game.infantry(game.enemy(side)) and (mines.claymores or could_have(play, side, ROLE)):
        aims = list(_ways_to_point(play, ambush, bases_of(ambush.unit.teams)))
        fire = Option("claymore", _("Fire a claymore"), hint=_("{n} left", n=mines.claymores))
        can_fire = bool(mines.claymores and (aims or not game.on_screen))
        options, prompt = (
            [*[fire] * can_fire, Option("volley", _("Open fire"))],
            _("The ambush opens"),
        )
        question = Question(side, support.id, prompt, options, rule=RULE, secret=True)
        if play.ask(question).option != fire.id:
            break
        if game.on_screen:
            mines.aim = screen.ask_aim(play, ambush.unit, _("Aim the claymore"), aims)
        if shots := _name_targets(play, support, ambush.unit):
            told = _("The ambush opens with a claymore.")
            ambush.caught.extend(_detonate(play, support, Trigger(position="ambush"), shots, told))
    if mines.claymores:
        play.say(RULE, _("The claymores that were not fired are lost."), side, secret=True)
        mines.claymores = 0


def _holder(play: DmzPlay, trench: Support) -> DmzUnit:
    return play.game.unit(play.game.teams[trench.holder])


def _armed(play: DmzPlay, side: str) -> Iterator[Support]:
    """Entrenchments with a claymore left, and a team there that can fire it."""
    for trench in play.game.supports.values():
        holder = play.game.teams.get(trench.holder)
        manned = holder and holder.side == trench.side == side and not holder.broken
        if manned and mines_of(play.game, trench).claymores:
            yield trench


def _in_arc_of(play: DmzPlay, trench: Support) -> list[MineShot]:
    own, aim = bases_of(_holder(play, trench).teams), mines_of(play.game, trench).aim
    return screen.shots(DmzSurvey(play.game, play.rules), trench.side, own, aim)


def _has_a_target(play: DmzPlay, trench: Support) -> bool:
    """At a real table, the players find that out with their tape."""
    game = play.game
    return bool(
        _in_arc_of(play, trench) if game.on_screen else game.infantry(game.enemy(trench.side))
    )


def _preview(play: DmzPlay, trench: Support) -> Preview:
    own, aim = bases_of(_holder(play, trench).teams), mines_of(play.game, trench).aim
    return screen.preview(play, trench.side, own, aim, _in_arc_of(play, trench))


def _name_targets(play: DmzPlay, support: Support, owner: DmzUnit) -> list[MineShot]:
    side, key = support.side, f"{support.id}/target"
    if not play.game.on_screen:
        return table.name_targets(play, side, key)
    own, aim = bases_of(owner.teams), mines_of(play.game, support).aim
    return screen.name_targets(play, side, key, own, aim)


def _fire_from(play: DmzPlay, trench: Support, trigger: Trigger, shots: list[MineShot]) -> None:
    told = _("A claymore is fired from {trench}.", trench=trench.name)
    for caught in _detonate(play, trench, trigger, shots, told):
        pin_for_now(play, caught)


def _detonate(
    play: DmzPlay, support: Support, trigger: Trigger, shots: list[MineShot], told: Words
) -> list[DmzUnit]:
    """Gives those who are to be pinned, which waits until the whole attack is over."""
    side, mines = support.side, mines_of(play.game, support)
    play.act(RULE, told, side, attack(BLAST, shots[0].struck, shots[0].struck))
    play.reveal()
    claymore_trigger(play.reasons(side), trigger, play.rules)
    mines.claymores -= 1
    left = _n("{n} claymore left.", "{n} claymores left.", mines.claymores)
    play.say(RULE, left, side, secret=True)
    return [shot.target for shot in shots if _strike(play, support, shot).pinned]


def _strike(play: DmzPlay, support: Support, shot: MineShot) -> Blast:
    prompt = _("A claymore goes off at {target}", target=shot.target.name)
    harm = harm_form(_("Give the shock after doubling."), shot.struck.teams)

    def entered(facts: Mapping[str, Any]) -> Blast:
        return Blast(*harm.read(facts), facts["pinned"])

    fields = (*harm.fields, switch("pinned", _("Temporarily pinned"), True))
    form, mine = (
        Form(fields, entered, harm.quick, harm.detail),
        shot.situation(play.game, play.rules),
    )
    blast = play.rule(support.side, support.id, prompt, claymore, mine, form)
    suffer(play, shot.struck, blast.kills, blast.shock, play.rules.of(ClaymoreRules).claymore_shock)
    return blast
