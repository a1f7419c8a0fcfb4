"""A side's chance of winning. `python -m benchmarks.dmz_chances` fits the weights."""

from math import exp, log, sqrt
from typing import NamedTuple

from warumpire.board.bases import nearest_gap
from warumpire.board.shapes import centre
from warumpire.games.dmz.arms import small_arms
from warumpire.games.dmz.bots.expert.losses import a_man, fitness
from warumpire.games.dmz.bots.inventing import unseen_points
from warumpire.games.dmz.bots.weighing import DmzOutlook
from warumpire.games.dmz.mission import objectives_of
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.survey import bases_of
from warumpire.games.dmz.sequence.driving import guns
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import IN_PLAY, RESERVE, TABLE
from warumpire.missions.ground import MissionSurvey
from warumpire.missions.scoring import progress

A_SUPPORT_POINT, A_SUPPORT = 1.2, 1.0
"""In men: one that has been spent on something unseen, and an unused support that is not troops."""
NEAR = 60
"""Centimetres from an objective's area, within which a side is on its way there."""


class Standing(NamedTuple):
    """The things that a side's chances rest on, or the weight of each."""

    morale: float
    strength: float
    in_reserve: float
    """The share of that."""
    broken: float
    chain_dice: float
    has_the_phase: float
    attacks: float
    jump_offs: float
    """How near it is to winning by those that it has taken."""
    objectives: float
    """How near it is to one that ends the game."""
    points: float
    """Whether it is ahead on those, as time runs out."""


WEIGHTS = Standing(1.5, 2.0, 0.5, -0.3, 0.2, 0.1, -0.1, 1.5, 2.0, 2.0)
"""What each adds to the log of the odds."""


def chances(look: DmzOutlook) -> float:
    """With a draw as a half. It never claims to be certain."""
    ours, theirs = (look.game.sides[side].morale for side in (look.side, look.enemy))
    if look.game.phase and not (ours and theirs):
        return 0.5 + 0.49 * (bool(ours) - bool(theirs))
    odds = sum(weight * each for weight, each in zip(WEIGHTS, lead(look), strict=True))
    return 0.01 + 0.98 / (1 + exp(-odds))


def lead(look: DmzOutlook) -> list[float]:
    """Its standing, less the enemy's."""
    ours, theirs = (_standing(look, side) for side in (look.side, look.enemy))
    return [a - b for a, b in zip(ours, theirs, strict=True)]


def _standing(look: DmzOutlook, id: str) -> Standing:
    game, rules = look.game, look.rules
    side, enemy = game.sides[id], game.sides[game.enemy(id)]
    strengths = {place: _strength(game, rules, id, place) for place in IN_PLAY}
    unused = sum(each.side == id and not each.used for each in game.supports.values())
    unseen = float(unseen_points(rules, game, side)) * (id != look.side)
    strengths[RESERVE] += A_SUPPORT * unused + A_SUPPORT_POINT * unseen
    strength = sum(strengths.values()) + 3
    free_world = [rules.platoons[each.platoon].side == "free-world" for each in (side, enemy)]
    may_win_so = free_world == [True, False] and side.morale >= rules.political_morale
    taken = min((enemy.captured + enemy.lost) / rules.political_jump_offs, 1)
    return Standing(
        sqrt(side.morale),
        log(strength),
        strengths[RESERVE] / strength,
        sum(1 + len(unit.leaders) for unit in game.units(id) if unit.broken),
        side.chain_dice + side.chain_points / rules.chain_points,
        bool(game.phase) * (game.active == id) * (1 + game.plays_again),
        game.attacker == id,
        taken**3 if may_win_so else taken / 8,
        *_mission(game, rules, id),
    )


def _strength(game: DmzState, rules: DmzRules, side: str, place: str) -> float:
    strength = 0.0
    for unit in game.units(side, place):
        fit = fitness(unit.men + len(unit.leaders), unit.shock, unit.pinned, rules.breaks_at)
        each = a_man(small_arms(unit, rules).weapons, unit.men, rules)
        hard_to_hit = rules.qualities[unit.teams[0].quality].hit_on / 4
        strength += unit.men * each * (0.3 + 0.7 * fit) * hard_to_hit
    for vehicle in game.vehicles_of(side, place):
        dice = sum(rules.weapons[id].dice for id in guns(vehicle, rules).values())
        strength += (0.25 * dice + 0.5 * rules.vehicles[vehicle.model].armour) / (
            1 + vehicle.shock / 4
        )
    return strength + 0.3 * sum(each.initiative for each in game.leaders_of(side, place))


def _mission(game: DmzState, rules: DmzRules, side: str) -> tuple[float, float]:
    """How near it is to ending the game, and to having the points when time is up."""
    if not (game.mission.objectives and game.on_screen):
        return 0, 0
    objectives, nearest, points, most = objectives_of(game, rules), 0.0, 0.0, 1
    men = bases_of(team for team in game.teams_of(side, TABLE) if not team.broken)
    for objective in objectives:
        most = max(most, objectives.worth(objective), objective.otherwise)
        for whose in filter(objective.is_open_to, game.sides):
            done = progress(objectives, MissionSurvey(objectives), whose, objective)
            if whose != side:
                points += objective.otherwise * (not done.is_enough)
                continue
            points += objectives.worth(objective) * done.is_enough
            share, area = min(done.done / max(done.needed, 1), 1), objectives.area_of(objective)
            if area and men:
                far = nearest_gap(men, (man_at(centre(area.outline)),))
                share = max(share, 0.5 * (1 - far / NEAR))
            nearest = max(nearest, share**2 * objective.ends)
    phases = game.phase / min(game.mission.phases or rules.most_phases, rules.most_phases)
    gone = max(phases, (game.turn - 1) / game.turns if game.turns else 0)
    return nearest, points / most * gone**2
