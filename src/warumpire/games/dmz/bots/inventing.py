"""Likely secrets for the enemy, from nothing but what a side knows."""

import random
from fractions import Fraction

from warumpire.games.dmz import hooks
from warumpire.games.dmz.mission import searches_by
from warumpire.games.dmz.muster import raise_squad, squads_of
from warumpire.games.dmz.platoon import SquadPlan
from warumpire.games.dmz.roles import roles
from warumpire.games.dmz.sequence.supports import on_sale, raise_support
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.words import fold

MOST_UNSEEN = 12
"""Support points. A side that has been allowed more has seldom spent them."""
MOST_OF_A_KIND = 2


def unseen_points(rules: DmzRules, known: DmzState, side: DmzSide) -> Fraction:
    """What a side may have spent on supports that are not in these books."""
    if known.stage in {"briefing", "supports"}:
        return Fraction()
    left, seen = Fraction(side.points or 0), [*known.supports, *(e.id for e in known.pieces())]
    extra_squads = max(len(squads_of(known, side)) - rules.platoons[side.platoon].squads, 0)
    for row in rules.supports.values():
        stem = f"{side.id}-support-{fold(row.name)[:40]}-"
        left -= row.cost * sum(id.startswith(stem) for id in seen)
        if row.adds_squads:
            left, extra_squads = left - Fraction(row.cost) * extra_squads / row.adds_squads, 0
    return min(max(left, Fraction()), Fraction(MOST_UNSEEN))


def invent(rules: DmzRules, known: DmzState, side: str, dice: random.Random) -> None:
    enemy = known.sides[known.enemy(side)]
    _buy_supports(rules, known, enemy, dice)
    for search in searches_by(known, side) if known.phase else ():
        found = [id for id in search.targets if known.has_done(side, id)]
        unsearched = [id for id in search.targets if not known.searched.get(id)]
        hidden = min(max(search.caches - len(found), 0), len(unsearched))
        enemy.caches += found + dice.sample(unsearched, hidden)
    hooks.INVENTED(rules, known, enemy, dice)


def _buy_supports(rules: DmzRules, known: DmzState, side: DmzSide, dice: random.Random) -> None:
    left, role_of = unseen_points(rules, known, side), roles(rules)
    wares = [
        row
        for row in on_sale(side, rules)
        for role in [role_of[row.role]]
        for _each in range(
            0 if role.joins else min(role.most() if role.most else 9, MOST_OF_A_KIND)
        )
    ]
    for row in dice.sample(wares, len(wares)):
        if 0 < row.cost <= left:
            left -= row.cost
            for _each in range(row.adds_squads):
                plan = SquadPlan(teams=rules.platoons[side.platoon].teams)
                raise_squad(known, side, plan, rules, hidden=True)
            raise_support(known, side, row, row.name, rules)
