"""At a real table, the winners of a melee say where they have pushed the losers."""

from typing import NamedTuple

from warumpire.engine import Field, Option, Order, Orders, measure
from warumpire.games.raid.ground import Fall, RaidPlay
from warumpire.games.raid.rules import formation
from warumpire.games.raid.sequence import move_hazards
from warumpire.games.raid.state import Fire, Group, RaidUnit
from warumpire.games.raid.table import time_in_fires
from warumpire.games.raid.tables import CENTIMETRES
from warumpire.lengths import Length, cm
from warumpire.messages import Message, Words, _, _n, _p

RULE = "raid.push"
PUSH = _("Push a figure")
HEIGHT = Field("height", _("Height"), CENTIMETRES, cm(8))


class WonMelee(NamedTuple):
    winner: RaidUnit
    loser: RaidUnit


def follow_up(play: RaidPlay, winners: Group, losers: Group) -> None:
    winner, loser, reach = winners.unit, losers.unit, play.rules.melee_move
    won, pushed = WonMelee(winner, loser), 0
    detail = _("Free figures may move {reach}. One in contact may push.", reach=reach)
    while loser.id in winner.foes:
        is_clear = pushed >= losers.most
        if is_clear and winner.figures == 1:
            EndApart().carry_out(play, won, None)
            return
        endings = (EndApart(), EndInContact()) if is_clear else (EndInContact(), EndApart())
        menu, prompt = Orders(play).of(won, *endings), _("{unit} won", unit=winner.name)
        if pushed < min(winners.most, losers.most):
            menu.of(won, PushBack(), PushOverADrop(), PushIntoFriends(), PushIntoAFire())
            prompt = _("{unit} won, and may push", unit=winner.name)
        free = winner.some(winner.figures - winners.most)
        fields = [each._replace(more=True) for each in play.ground.hazards() if free.size > 0]
        deed = menu.pick(winner.side, winner.id, prompt, RULE, detail=detail, fields=fields)
        deed.carry_out(play)
        move_hazards.face(play, play.ground.perils_before(free, deed.order.facts, reach))
        if deed.order in endings:
            return
        pushed += 1


class EndInContact(Order[RaidPlay, WonMelee]):
    id, label = "together", _("Done: they are in contact")


class EndApart(Order[RaidPlay, WonMelee]):
    id, label = "apart", _("Done: they are apart")

    def carry_out(self, play: RaidPlay, won: WonMelee, target: None) -> None:
        play.game.engage(*won, engaged=False)


class PushBack(Order[RaidPlay, WonMelee]):
    id = "push"

    def option(self, play: RaidPlay, won: WonMelee, target: None) -> Option:
        return Option(
            self.id,
            _p("which way a figure is pushed", "Back"),
            PUSH,
            play.rules.push_distance.words,
        )

    def carry_out(self, play: RaidPlay, won: WonMelee, target: None) -> None:
        text = _n(
            "{unit} pushes a figure of {target} back.", "{unit} push a figure of {target} back."
        )
        _tell(play, won, text)
        formation.push(play.reasons(won.winner.side), formation.Shove(), play.rules)


class PushOverADrop(Order[RaidPlay, WonMelee]):
    id, label, group = "push:drop", _("Over a drop"), PUSH

    def carry_out(self, play: RaidPlay, won: WonMelee, target: None) -> None:
        text = _n(
            "{unit} pushes a figure of {target} over a drop.",
            "{unit} push a figure of {target} over a drop.",
        )
        _tell(play, won, text)
        drop = height(play, won.winner.side, won.loser, _("How high is the drop?"))
        move_hazards.face(play, [Fall(won.loser.some(1), drop)])


class PushIntoFriends(Order[RaidPlay, WonMelee, RaidUnit]):
    id = "push"

    def targets(self, play: RaidPlay, won: WonMelee) -> list[RaidUnit]:
        return [friend for friend in play.game.friends_of(won.winner) if not friend.fleeing]

    def option(self, play: RaidPlay, won: WonMelee, friend: RaidUnit) -> Option:
        return Option(f"push:{friend.id}", _("Into {unit}", unit=friend.name), PUSH)

    def carry_out(self, play: RaidPlay, won: WonMelee, friend: RaidUnit) -> None:
        text = _n(
            "{unit} pushes a figure of {target} into contact with {friend}.",
            "{unit} push a figure of {target} into contact with {friend}.",
        )
        _tell(play, won, text.given(friend=friend.name))
        play.game.engage(friend, won.loser)


class PushIntoAFire(Order[RaidPlay, WonMelee, Fire]):
    id = "push"

    def targets(self, play: RaidPlay, won: WonMelee) -> list[Fire]:
        return play.game.burning()

    def option(self, play: RaidPlay, won: WonMelee, fire: Fire) -> Option:
        return Option(f"push:{fire.id}", _("Into the {piece}", piece=fire.name), PUSH)

    def carry_out(self, play: RaidPlay, won: WonMelee, fire: Fire) -> None:
        text = _n(
            "{unit} pushes a figure of {target} into the burning {piece}.",
            "{unit} push a figure of {target} into the burning {piece}.",
        )
        _tell(play, won, text.given(piece=fire.name))
        time_in_fires.enter(play.game, won.loser, fire)


def _tell(play: RaidPlay, won: WonMelee, text: Message) -> None:
    play.act(RULE, won.winner.does(text, target=won.loser.name), won.winner.side)


def height(play: RaidPlay, side: str, unit: RaidUnit, prompt: Words) -> Length:
    found: Length = measure(play, side, unit.id, prompt, "raid.fall", HEIGHT)["height"]
    return found
