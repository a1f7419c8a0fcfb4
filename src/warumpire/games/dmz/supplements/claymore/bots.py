"""What bots make of claymores."""

from collections.abc import Iterable, Iterator
from random import Random

from warumpire.board.bases import nearest_gap
from warumpire.board.shapes import bearing
from warumpire.engine import Claim, Option
from warumpire.games.dmz import hooks
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.veteran import LATE, DmzVeteran
from warumpire.games.dmz.screen.arrivals import AmbushPlan
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.survey import bases, bases_of
from warumpire.games.dmz.sequence.ambush import SpringAmbush
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
from warumpire.games.dmz.supplements.claymore import CLAYMORES
from warumpire.games.dmz.supplements.claymore.force import ROLE
from warumpire.games.dmz.supplements.claymore.orders import EntrenchMined, OrderClaymore
from warumpire.games.dmz.supplements.claymore.screen import shots
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.games.dmz.supplements.claymore.state import Mines, minefield, mines_of
from warumpire.games.dmz.troops import RESERVE, DmzUnit, Leader

A_BLAST = 3.0
"""In men."""


@CLAYMORES.offers(hooks.WISHES)
def wishes(rules: DmzRules, mind: DmzGreedy) -> Iterator[tuple[int, Written]]:
    if isinstance(mind, DmzVeteran):
        yield from ((36, {"mines-entrenchment": 1}), (55, {"mines-ambush": 1}))


@CLAYMORES.offers(hooks.LEADERS_PROSPECTS)
def blasts(rules: DmzRules, mind: DmzGreedy, _: Leader, near: list[DmzUnit]) -> list[float]:
    return [A_BLAST for trench in mind.game.supports.values() if _is_primed(mind, trench, near)]


@CLAYMORES.modifies(hooks.WORTH)
def of_orders(rules: DmzRules, worth: float, mind: DmzGreedy, offer: Option | Claim) -> float:
    support = mind.game.supports.get(offer.target)
    if support and offer.order == OrderClaymore.id and mind.game.active != mind.side:
        return A_BLAST  # as an interrupt, which is offered only if it bears on the way
    if support and offer.order == OrderClaymore.id:
        return A_BLAST * _is_primed(mind, support, mind.game.units(mind.side))
    if support and offer.order == SpringAmbush.id and isinstance(mind, DmzVeteran):
        return 0 if _would_waste(mind, support, offer.on) else worth
    return 2 if offer.order == EntrenchMined.id else worth


@CLAYMORES.on(hooks.INVENTED)
def likely_mines(rules: DmzRules, game: DmzState, side: DmzSide, dice: Random) -> None:
    """Each goes with an ambush that is yet to be sprung or an entrenchment, if there is one."""
    hosts = [*game.unspent(side.id, "ambush")]
    hosts += [e for e in game.supports.values() if (e.side, e.role) == (side.id, "entrenchment")]
    ours = bases_of(game.watchers(game.enemy(side.id)))
    for mine in game.unspent(side.id, ROLE):
        del game.supports[mine.id]
        if hosts:
            host = dice.choice(hosts)
            aim = bearing(host.site.at, dice.choice(ours).at) if host.site and ours else 0
            minefield(game, side.id).mines[host.id] = Mines(mines_of(game, host).claymores + 1, aim)


def _is_primed(mind: DmzGreedy, trench: Support, near: Iterable[DmzUnit]) -> bool:
    """Whether one of these holds a trench whose claymore has a target."""
    owner = next((u.only([t]) for u in near for t in u.teams if t.id == trench.holder), None)
    if owner is None or trench.side != mind.side:
        return False
    mines = mines_of(mind.game, trench)
    return bool(mines.claymores and shots(mind.survey, mind.side, bases_of(owner.teams), mines.aim))


def _would_waste(mind: DmzGreedy, ambush: Support, enemy: str) -> bool:
    """Those that an ambush does not fire are lost, so it lets the enemy come within range."""
    game = mind.game
    if not mines_of(game, ambush).claymores or game.phase >= LATE:
        return False
    target = next((unit for unit in game.units(mind.look.enemy) if unit.id == enemy), None)
    if target is None:
        return True
    ambushers = next(iter(game.units(mind.side, RESERVE)))
    lair = next(AmbushPlan(mind.survey, ambushers, target, mind.rules.ambush_reach).lairs(), None)
    reach = mind.rules.of(ClaymoreRules).limits[-1].cm
    return lair is None or nearest_gap((man_at(lair),), bases(target)) > reach
