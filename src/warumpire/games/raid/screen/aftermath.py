"""What the winners of a melee do on screen: push, close in, or shift their ground."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from warumpire.board.scene import Ghost, Sketch, Stroke
from warumpire.engine import Option, Order, Orders, Preview
from warumpire.games.raid.ground import Fall, RaidPlay
from warumpire.games.raid.rules import formation
from warumpire.games.raid.screen import closing
from warumpire.games.raid.screen.figures import RaidFigures
from warumpire.games.raid.sequence import move_hazards
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.messages import _

RULE = "raid.push"
_ENDS = {
    formation.FALLING: _("It goes over the edge, and falls {height}."),
    formation.ENGAGED: _("It goes into another fight."),
    formation.BLOCKED: _("It goes until it is stopped, and is out of the fight."),
    formation.DISENGAGED: _("It goes back."),
}


@dataclass
class Victors:
    """Each figure acts once, and is pushed once. Those who were `free` at the start may move."""

    survey: RaidFigures
    unit: RaidUnit
    loser: RaidUnit
    free: Group
    spent: set[str] = field(default_factory=set)


class Pairing(NamedTuple):
    pusher: str
    id: str
    """Of the figure that is pushed."""


def follow_up(survey: RaidFigures, winner: RaidUnit, loser: RaidUnit) -> None:
    play = survey.play
    won = Victors(survey, winner, loser, survey.free_figures(winner.whole))
    while winner.figures and not winner.fleeing:
        if not (menu := Orders(play).of(won, Push(), CloseIn(), Shift())):
            return
        prompt = _("{unit} won", unit=winner.name)
        deed = menu.of(won, StandFast()).pick(winner.side, winner.id, prompt, RULE)
        if isinstance(deed.order, StandFast):
            return
        deed.carry_out(play)


class Push(Order[RaidPlay, Victors, Pairing]):
    id = "push"

    def targets(self, play: RaidPlay, won: Victors) -> Iterator[Pairing]:
        for pusher, id in won.survey.pairs_in_contact(won.unit.whole, won.loser):
            if won.spent.isdisjoint((pusher, id)) and pusher not in won.free.ids:
                yield Pairing(pusher, id)

    def option(self, play: RaidPlay, won: Victors, contact: Pairing) -> Option:
        pusher, id = contact
        label = _(
            "{figure} pushes {target}", figure=won.unit.mark(pusher), target=won.loser.mark(id)
        )
        return Option(f"push:{pusher}:{id}", label, _("Push"), on=id, actor=pusher)

    def preview(self, play: RaidPlay, won: Victors, contact: Pairing) -> Preview:
        (pusher, id), loser = contact, won.loser
        shove, end = closing.push(won.survey, won.unit.stands[pusher].base, loser, id)
        _far, how = formation.stop_of(play.reasons(quiet=True), shove, play.rules)
        way = Stroke((loser.stands[id].base.at, end.at))
        text = _ENDS[how].given(height=shove.height or "")
        return Preview(text, Sketch(strokes=(way,), ghosts=(Ghost(id, end),)), rule=RULE)

    def carry_out(self, play: RaidPlay, won: Victors, contact: Pairing) -> None:
        (pusher, id), unit, loser = contact, won.unit, won.loser
        won.spent.update(contact)
        shove, end = closing.push(won.survey, unit.stands[pusher].base, loser, id)
        text = _("{figure} pushes {target}.", figure=unit.these(pusher).called)
        play.act(RULE, text.given(target=loser.these(id).called), unit.side)
        formation.stop_of(play.reasons(unit.side), shove, play.rules)
        won.survey.push_back(loser, id, end)
        if shove.height is not None:
            move_hazards.face(play, [Fall(loser.these(id), shove.height)])


class Shift(Order[RaidPlay, Victors]):
    id = "shift"

    def allowed(self, play: RaidPlay, won: Victors) -> bool:
        return won.free.size > 0 and won.spent.isdisjoint(won.free.ids)

    def option(self, play: RaidPlay, won: Victors, target: None) -> Option:
        return Option(self.id, _("Shift"), _("Free figures"), play.rules.melee_move.words)

    def carry_out(self, play: RaidPlay, won: Victors, target: None) -> None:
        won.spent.update(won.free.ids)
        perils = won.survey.ask_to_move(won.free, play.rules.melee_move, "raid.melee")
        move_hazards.face(play, perils)


class CloseIn(Order[RaidPlay, Victors]):
    id, label, group = "close", _("Close in"), _("Free figures")

    def allowed(self, play: RaidPlay, won: Victors) -> bool:
        return won.loser.figures > 0 and Shift().allowed(play, won)

    def carry_out(self, play: RaidPlay, won: Victors, target: None) -> None:
        won.spent.update(won.free.ids)
        perils = won.survey.close(won.free, won.loser, play.rules.melee_move, "raid.melee")
        move_hazards.face(play, perils)


class StandFast(Order[RaidPlay, Victors]):
    id, label = "done", _("Done")
