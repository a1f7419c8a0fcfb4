"""What only the tracker is told, as the full sequence finds it out for itself."""

from collections.abc import Iterable, Sequence

from warumpire.engine import Field, Option
from warumpire.games.dmz.effects import damage_in_words
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.reinforcements import is_late
from warumpire.games.dmz.rules import hits
from warumpire.games.dmz.sequence import deployment, harm, infantry, wrecks
from warumpire.games.dmz.sequence.interrupts import Interrupt
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.games.dmz.tables import Setback
from warumpire.games.dmz.troops import RESERVE, DmzUnit, Element, Leader, Team, Vehicle
from warumpire.messages import _
from warumpire.rulings.measures import summary


class Deploy(DmzOrder[Element]):
    """A squad comes on together, with its leader."""

    id, label = "deploy", _("Deploy")

    def allowed(self, play: DmzPlay, piece: Element) -> bool:
        return not is_late(play.game, piece)

    def carry_out(self, play: DmzPlay, piece: Element, target: None) -> None:
        game, piece = play.game, _first_of_its_twins(play.game, piece)
        team = game.teams.get(piece.team if isinstance(piece, Leader) else piece.id)
        if team and team.place == RESERVE:
            unit = game.around(team)
            for each in unit.teams:
                each.arrived = True
            deployment.place_infantry(play, unit)
        elif isinstance(piece, Leader):
            deployment.place_leader(play, piece)
        elif isinstance(piece, Vehicle):
            deployment.place_vehicle(play, piece)


def _first_of_its_twins(game: DmzState, piece: Element) -> Element:
    """Hidden twins come on in order, or the second's number would betray the first."""
    stem, _, number = piece.id.rpartition("-")
    twins = (e for e in game.pieces() if e.hidden and e.id.rpartition("-")[0] == stem)
    return next(twins) if piece.hidden and number.isdigit() else piece


class Dismount(DmzOrder[Team]):
    id, label = "dismount", _("Dismount")

    def carry_out(self, play: DmzPlay, team: Team, target: None) -> None:
        infantry.dismount(play, play.game.around(team))


def _unit_of(play: DmzPlay, men: Team | Leader) -> DmzUnit:
    return play.game.around(men) if isinstance(men, Team) else DmzUnit.alone(men)


class TakeHits(DmzOrder[Team | Leader]):
    """They fall on this team, though any leader of its squad may be the one who is hit."""

    id, label = "hit", _("It is hit")

    @staticmethod
    def fields() -> Sequence[Field]:
        return harm.harm_form().fields

    def carry_out(self, play: DmzPlay, men: Team | Leader, target: None) -> None:
        unit, taken = _unit_of(play, men), hits.Harm(self.facts["kills"], self.facts["shock"])
        text = _("{team} takes {harm}.", team=men.name, harm=summary(taken))
        play.act("dmz.hit-effect", text, men.side)
        harm.take_harm(play, unit._replace(teams=[e for e in unit.teams if e is men]), *taken)


class TakeDamage(DmzOrder[Vehicle]):
    id, label = "hit", _("It is hit")

    def __init__(self, play: DmzPlay, vehicle: Vehicle) -> None:
        self.form = wrecks.damage_form(vehicle, play.rules, lambda net, damage, lost: damage)

    def carry_out(self, play: DmzPlay, vehicle: Vehicle, target: None) -> None:
        damage = self.form.read(self.facts)
        done = damage_in_words(damage) if damage else _("no effect")
        text = _("{unit} is hit: {damage}.", unit=vehicle.name, damage=done)
        play.act(wrecks.RULE, text, vehicle.side)
        wrecks.take_damage(play, vehicle, damage)


class LoseShock(DmzOrder[Team | Vehicle, int]):
    id = "rally"

    def targets(self, play: DmzPlay, piece: Team | Vehicle) -> range:
        return range(1, min(piece.shock, play.rules.ranking_initiative) + 1)

    def option(self, play: DmzPlay, piece: Team | Vehicle, shock: int) -> Option:
        return Option(f"{self.id}:{shock}", _("{n} shock", n=shock), _("Rally"))

    def carry_out(self, play: DmzPlay, piece: Team | Vehicle, shock: int) -> None:
        piece.shock -= shock
        text = _("{n} shock is rallied from {unit}.", n=shock, unit=piece.name)
        play.act("dmz.leaders", text, piece.side)
        if isinstance(piece, Team):
            harm.check_shock(play, play.game.around(piece))


class TestMorale(DmzOrder[DmzSide, Setback]):
    """For a setback that the books have not seen."""

    id, label = "test", _("A force morale test")

    def targets(self, play: DmzPlay, side: DmzSide) -> Iterable[Setback]:
        return play.rules.setbacks.values() if side.morale else ()

    def carry_out(self, play: DmzPlay, side: DmzSide, setback: Setback) -> None:
        harm.test_morale(play, side.id, [setback.id])


class SpendOnAnInterrupt(Interrupt):
    """What the unit then does is tapped like anything else."""

    id, label, is_public = "interrupt", _("Interrupt"), True

    def allowed(self, play: DmzPlay, side: DmzSide) -> bool:
        return side.id != play.game.active
