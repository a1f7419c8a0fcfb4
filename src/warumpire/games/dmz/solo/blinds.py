"""Numbered blinds, under which the solo opponent hides troops, traps and nothing at all.

Those at its own jump-off points may hide troops, and those at the player's may hide a trap. How
many there are, and when he is asked about them, rests on public facts alone.
"""

from math import inf

from warumpire.board.bases import Base
from warumpire.engine.solo.opponent import SoloMind
from warumpire.engine.solo.tables import Look
from warumpire.games.dmz import hooks
from warumpire.games.dmz.sequence.ambush import SpringAmbush
from warumpire.games.dmz.sequence.orders import DmzMenu
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState, Support
from warumpire.games.dmz.troops import RESERVE, DmzUnit
from warumpire.lengths import INCH, Length
from warumpire.messages import Words, _, joined

APPROACH, ARRIVAL = "approach", "arrival"
THEIRS_FROM = 11
"""The number of the first blind at the player's own points."""
CLOSE = Length.of(18, INCH)
RULE = "dmz.solo"


def blind_sites(game: DmzState, side: str) -> dict[str, Base]:
    """On screen, where each blind would be."""
    ours, theirs = game.sides[side].sites, game.sides[game.enemy(side)].sites
    numbered = (*enumerate(ours, 1), *enumerate(theirs, THEIRS_FROM))
    return {str(n): site.base for n, site in numbered}


class Blinds:
    def __init__(self, mind: SoloMind[DmzState, DmzRules]) -> None:
        self._mind, self._play, self._left = mind, mind.play, mind.notes.blinds

    @property
    def lairs(self) -> list[int]:
        return [n for n in self._left if n < THEIRS_FROM]

    def set_out(self) -> None:
        mind, sides = self._mind, self._play.game.sides
        ours = list(range(1, min(sides[mind.side].jump_offs + 1, THEIRS_FROM)))
        theirs = [THEIRS_FROM + n for n in range(sides[mind.enemy].jump_offs)]
        self._left += ours + theirs
        detail = [
            _("From your left, {blinds} go on its jump-off points.", blinds=ours) if ours else "",
            _("From your left, {blinds} go on yours.", blinds=theirs) if theirs else "",
            _("Each hides troops, a trap or nothing."),
        ]
        mind.table.obeys(_("Put out numbered blinds"), joined(detail, "\n"), may_refuse=False)

    def hiding(self, unit: DmzUnit) -> list[int]:
        """The blind that it is under, and then those that it would slip away to."""
        body = (unit.teams[0].squad if unit.teams else "") or unit.id
        return sorted(self.lairs, key=lambda n: self._mind.chance(f"{body}/{n}").random())

    def greet(self, unit: DmzUnit) -> None:
        """The player has deployed it, perhaps onto a trap."""
        mind, play = self._mind, self._play
        blinds = [n for n in self._left if n >= THEIRS_FROM]
        if not (blinds and unit.teams):
            return
        prompt = _("Did {unit} come on at a blind?", unit=unit.name)
        reach = {CLOSE.cm: _("there")}
        found = mind.table.nearest(
            Look(unit.id, ARRIVAL, prompt, "", _named(blinds), reach, _("No"))
        )
        if not found.id:
            return
        self._turn_over(int(found.id))
        seen = hooks.Sighting(play.game.sides[mind.side], unit, deploying=True)
        for deed in DmzMenu(play).of(seen, *hooks.REACTIONS(play)):
            if isinstance(deed.target, Support) and int(found.id) in self._trapped(deed.target):
                deed.carry_out(play)
                return
        self._nothing(int(found.id))

    def _trapped(self, trap: Support) -> list[int]:
        """A blind for each support of its sort."""
        mind, game = self._mind, self._play.game
        alike = [e for e in game.supports.values() if (e.side, e.role) == (trap.side, trap.role)]
        blinds = range(THEIRS_FROM, THEIRS_FROM + game.sides[mind.enemy].jump_offs)
        return sorted(blinds, key=lambda n: mind.chance(f"{trap.role}/{n}").random())[: len(alike)]

    def watch(self) -> None:
        """At the end of the player's phase, a blind that he has come close to is turned over."""
        mind, game = self._mind, self._play.game
        if self.lairs and all(team.hidden for team in game.teams_of(mind.side, RESERVE)):
            text = _("Take away blinds {blinds}.", blinds=self.lairs)
            self._left[:] = [n for n in self._left if n >= THEIRS_FROM]
            self._play.say(RULE, text, mind.side)
        if not (self.lairs and game.on_table(mind.enemy)):
            return
        prompt = _("Is any unit of yours within {far} of a blind?", far=CLOSE)
        blinds, reach = _named(self.lairs), {CLOSE.cm: CLOSE.words}
        near = mind.table.nearest(Look("", APPROACH, prompt, "", blinds, reach, _("No")))
        if near.id:
            self._approached(int(near.id))

    def _approached(self, blind: int) -> None:
        mind, play = self._mind, self._play
        side = play.game.sides[mind.side]
        enemies = {e.id: e for e in play.game.on_table(mind.enemy)}
        waiting = play.game.units(mind.side, RESERVE)
        hidden = [unit for unit in waiting if self.hiding(unit)[0] == blind]
        self._turn_over(blind)
        ambushes = {
            id: list(DmzMenu(play).of(hooks.Sighting(side, enemy, False, True), SpringAmbush()))
            for id, enemy in enemies.items()
        }
        targets: dict[str, Words] = {id: enemies[id].name for id in enemies if ambushes[id]}
        if not (hidden and targets):
            self._nothing(blind)
            return
        prompt = _("An ambush! Which of your units is nearest to blind {n}?", n=blind)
        look = Look(str(blind), ARRIVAL, prompt, "", targets, {inf: ""}, _("That is not possible"))
        if target := mind.table.nearest(look).id:
            mind.notes.heading = [unit.id for unit in hidden]
            mind.notes.heading += (team.id for unit in hidden for team in unit.teams)
            ambushes[target][0].carry_out(play)

    def _turn_over(self, blind: int) -> None:
        self._left.remove(blind)
        self._play.reveal()

    def _nothing(self, blind: int) -> None:
        """Troops that cannot spring an ambush slip away, which looks just the same."""
        text = _("Nothing is at blind {n}. Take it away.", n=blind)
        self._play.act(RULE, text, self._mind.side)


def _named(blinds: list[int]) -> dict[str, Words]:
    return {str(n): _("Blind {n}", n=n) for n in blinds}
