"""What kills and shock cost a unit: its men, its fire, and its side's force morale."""

from functools import lru_cache
from math import exp, sqrt
from statistics import fmean
from typing import NamedTuple

from warumpire.dice import SIDES
from warumpire.games.dmz.settings import DmzRules
from warumpire.rulings import Counts
from warumpire.rulings.settings import Book, Reader

PINNED, BROKEN = 0.5, 0.1
"""What is left of a unit's worth."""


class UnderFire(NamedTuple):
    """A unit, as fire at it is reckoned."""

    teams: tuple[int, ...]
    """The men in each. A leader on his own has none."""
    juniors: int
    seniors: int
    shock: int
    pinned: bool
    is_a_squad: bool
    is_a_support: bool
    a_man: float
    """What each is worth, which depends on his weapon."""
    a_point: float
    """What a point of its side's force morale is worth."""


def a_man(weapons: Counts, men: int, rules: DmzRules) -> float:
    """What each is worth, in a unit with these. One that cannot fire yet might rally."""
    dice = sum(rules.weapons[id].dice * number for id, number in weapons)
    return round(0.4 + 0.22 * (dice / max(men, 1) or 2), 1)


def fitness(heads: int, shock: int, pinned: bool, breaks_at: int) -> float:
    """The share of its worth that a unit has under so much shock."""
    strain = shock / max(heads, 1)
    if strain >= breaks_at:
        return BROKEN
    return PINNED - 0.15 * strain if pinned or strain > 1 else 1 - 0.35 * strain


@lru_cache(16)
def setbacks(book: Book) -> dict[str, float]:
    """The force morale that each usually costs."""
    rules = DmzRules(Reader(book))
    usual = {id: fmean(row.losses) for id, row in rules.setbacks.items()}
    for rank in ("jl", "sl"):
        fates = ("killed" if fate == "killed" else "wounded" for fate in rules.leader_fates)
        usual[f"{rank}-hit"] = fmean(usual[f"{rank}-{fate}"] for fate in fates)
    return usual


def loss(book: Book, victim: UnderFire, kills: float, shock: float) -> float:
    """From an attack that does so much on average."""
    return _mean_loss(book, victim, round(kills * 8), round(shock * 4))


@lru_cache(1 << 15)
def _mean_loss(book: Book, victim: UnderFire, eighths: int, quarters: int) -> float:
    kills, shock, total = eighths / 8, quarters / 4, 0.0
    spread, chance, left = sqrt(1.2 * shock), exp(-kills), 1.0
    shocks = [max(round(shock + way * spread + way / 3), 0) for way in (-1, 0, 1)]
    for dead in range(sum(victim.teams) + 2):
        is_last = dead > sum(victim.teams) or left - chance < 0.02
        outcomes = sum(_loss(book, victim, dead, each) for each in shocks) / len(shocks)
        total += (left if is_last else chance) * outcomes
        if is_last:
            break
        left, chance = left - chance, chance * kills / (dead + 1)
    return total


@lru_cache(1 << 15)
def _loss(book: Book, victim: UnderFire, kills: int, shock: int) -> float:
    costs, breaks_at = setbacks(book), DmzRules(Reader(book)).breaks_at
    leaders, teams = victim.juniors + victim.seniors, victim.teams
    a_leader = (victim.juniors * costs["jl-hit"] + victim.seniors * costs["sl-hit"]) / (
        leaders or 1
    )
    if not teams:
        return min(kills, 1) * (1 + a_leader * victim.a_point) + 0.1 * shock
    men = sum(teams)
    left, shock = max(men - kills, 0), victim.shock + shock
    before = fitness(men + leaders, victim.shock, victim.pinned, breaks_at)
    after = fitness(left + leaders, shock, victim.pinned, breaks_at)
    morale = min(kills / SIDES, 1) * a_leader
    a_team = costs["support-destroyed" if victim.is_a_support else "team-destroyed"]
    if not left:
        morale += costs["squad-destroyed"] if victim.is_a_squad else a_team
    else:
        morale += a_team * sum(kills / len(teams) >= size for size in teams)
        if after == BROKEN < before:
            morale += costs["squad-breaks" if victim.is_a_squad else "team-breaks"]
    worn_down = men * (0.3 + 0.7 * before) - left * (0.3 + 0.7 * after)
    return victim.a_man * worn_down + victim.a_point * morale


def relief(book: Book, victim: UnderFire) -> float:
    """Of rallying one shock, with the next volley in mind."""
    calmer = victim._replace(shock=victim.shock - 1)
    now = _loss(book, calmer, 0, 1)
    return min(now, 1.5) + max(loss(book, victim, 1.5, 3) - loss(book, calmer, 1.5, 3), 0) / 2
