"""Close combat, in play."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from typing import Any

from warumpire.engine import Form, Preview, count
from warumpire.games.dmz.arms import arms
from warumpire.games.dmz.ground import NORMAL, DmzPlay, Pace
from warumpire.games.dmz.rules import close_combat
from warumpire.games.dmz.rules.close_combat import RULE, Assault, Combat, Combatants
from warumpire.games.dmz.screen.board import DmzBoard
from warumpire.games.dmz.screen.marching import assault_in_prospect
from warumpire.games.dmz.sequence import harm
from warumpire.games.dmz.sequence.firing import quality_of
from warumpire.games.dmz.sequence.moving import movers
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import _, joined


def _as_one(units: Sequence[DmzUnit]) -> DmzUnit:
    teams = [team for unit in units for team in unit.teams]
    return units[0]._replace(teams=teams, leaders=[e for unit in units for e in unit.leaders])


def _armed_with(unit: DmzUnit, kind: str, rules: DmzRules) -> int:
    served = (pair for team in unit.teams for pair in arms(team, rules)[0].items())
    return sum(number for id, number in served if rules.weapons[id].in_assault == kind)


def _men(unit: DmzUnit) -> int:
    """A leader counts as a man only when he is on his own."""
    return unit.men or 1


def _fighters(game: DmzState, units: Sequence[DmzUnit], rules: DmzRules) -> Combatants:
    """They are aggressive, or pinned, if most of their men are."""
    side, men = _as_one(units), sum(map(_men, units))
    return Combatants(
        men=men,
        assault_rifles=_armed_with(side, "assault-rifle", rules),
        initiative=sum(e.initiative for e in side.leaders if not (e.out or e.is_medic)),
        quality=quality_of(game, side, rules),
        shock=sum(unit.shock for unit in units),
        teams=sum(len(unit.bearers) for unit in units),
        aggressive=2 * sum(team.size for team in side.teams if team.aggressive) > men,
        pinned=2 * sum(_men(unit) for unit in units if unit.pinned) > men,
    )


def _assault(
    game: DmzState, unit: DmzUnit, met: Sequence[DmzUnit], movement_dice: int, rules: DmzRules
) -> Assault:
    attacker, defender = _fighters(game, [unit], rules), _fighters(game, met, rules)
    return Assault(attacker=attacker, defender=defender, movement_dice=movement_dice)


def _defended(assault: Assault, target: DmzUnit, cover: str, arc: str, rules: DmzRules) -> Assault:
    facing = arc == "front"
    return replace(
        assault,
        cover=cover,
        light_guns=facing * _armed_with(target, "light-gun", rules),
        tripod_guns=facing * _armed_with(target, "tripod-gun", rules),
        rear=arc == "rear",
    )


def as_met(
    game: DmzState, unit: DmzUnit, met: Sequence[DmzUnit], cover: str, arc: str, rules: DmzRules
) -> Assault:
    """After a normal move."""
    return _defended(_assault(game, unit, met, NORMAL.dice, rules), _as_one(met), cover, arc, rules)


def prospect(play: DmzPlay, unit: DmzUnit, target: DmzUnit, pace: Pace) -> Preview:
    """On screen, its way in and its odds."""
    survey, rules = DmzBoard(play).survey, play.rules
    shown, ends = assault_in_prospect(survey, movers(unit), target, pace)
    if not (met := survey.met_by(tuple(ends), target)):
        return shown
    if any(each.id != target.id for each in met):
        drawn_in = _("It would have to fight {units}.", units=[each.name for each in met])
        shown = shown._replace(text=joined([shown.text, drawn_in]))
    assault, defenders = _assault(play.game, unit, met, pace.dice, rules), _as_one(met)
    situation = _defended(assault, defenders, *survey.defences(defenders, ends), rules)
    return shown._replace(stakes=play.stakes(close_combat.close_combat, situation))


def fight(play: DmzPlay, unit: DmzUnit, met: Sequence[DmzUnit], movement_dice: int) -> None:
    """Every enemy unit that it has come close to defends, and they win or lose together."""
    rules, ground, defenders = play.rules, play.ground, _as_one(met)
    prompt = _("{unit} assaults {target}", unit=unit.name, target=[each.name for each in met])
    assault = _assault(play.game, unit, met, movement_dice, rules)

    def defended(cover: str, arc: str) -> Assault:
        return _defended(assault, defenders, cover, arc, rules)

    def situation() -> Assault:
        return defended(*ground.defences(unit, prompt, defenders))

    form, roles = _form(play, unit.side, assault), {"defender": defenders.side}
    form = replace(form, to_roll=lambda: to_roll.assault(defended, rules))
    ruling = close_combat.close_combat
    end = play.rule(unit.side, unit.id, prompt, ruling, situation, form, roles=roles)
    carried, breaks = end.winner == "attacker", end.loser == "breaks"
    if carried:
        play.game.leave_trenches(defenders)
    losers, winner = (met, unit) if carried else ([unit], defenders)
    for loser in losers if end.retreat_in else ():
        ground.retreat(loser, end.retreat_in, None if breaks else winner)
    _share(play, met, end.defenders_killed, end.defender_shock, breaks and carried)
    _share(play, [unit], end.attackers_killed, end.attacker_shock, breaks and not carried)


def _form(play: DmzPlay, side: str, assault: Assault) -> Form[Combat]:
    def read(facts: Mapping[str, Any]) -> Combat:
        killed = facts["attackers"], facts["defenders"]
        shock = facts["attacker-shock"], facts["defender-shock"]
        return close_combat.combat_with(play.reasons(side), assault, killed, shock, play.rules)

    fields = [
        count("attackers", _("Attackers killed"), assault.attacker.men),
        count("defenders", _("Defenders killed"), assault.defender.men),
        count("attacker-shock", _("Shock that the dice put on the attacker"), harm.MOST_HARM),
        count("defender-shock", _("Shock that the dice put on the defender"), harm.MOST_HARM),
    ]
    detail = _("Give the totals of all rounds. The app works out who runs.")
    return Form(fields, read, detail=detail)


def _share(play: DmzPlay, units: Sequence[DmzUnit], killed: int, shock: int, breaks: bool) -> None:
    """Kills go round the units, and new shock round their teams. `shock` is the new total."""
    ranks = (unit for n in range(killed) for unit in units if n < _men(unit))
    kills = Counter(unit.id for unit in islice(ranks, killed))
    teams = [unit for unit in units if kills[unit.id] < _men(unit) for _team in unit.bearers]
    new_shock = max(shock - sum(unit.shock for unit in units), 0)
    more = Counter(unit.id for unit in islice(cycle(teams), new_shock))
    for unit in units:
        _bear(play, unit, kills[unit.id], unit.shock + more[unit.id], breaks)


def _bear(play: DmzPlay, unit: DmzUnit, killed: int, shock: int, breaks: bool) -> None:
    """`shock` is the unit's new total."""
    setbacks = harm.take_kills(play, unit, killed)
    if breaks:  # a leader who took one of the kills must not save his unit from breaking
        shock = max(shock, (unit.men + len(unit.leaders)) * play.rules.breaks_at)
        play.say(RULE, _("{unit} ends on {shock} shock.", unit=unit.name, shock=shock), unit.side)
    for team in unit.teams:
        team.tactical = False
    for bearer in unit.bearers:
        bearer.shock = 0
    harm.add_shock(unit.bearers, shock)
    setbacks += harm.aftermath(play, unit, has_run=breaks)
    harm.test_morale(play, unit.side, setbacks)
