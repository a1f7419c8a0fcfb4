"""Timed reinforcements: the units that a scenario keeps off the table until a turn or a phase."""

from warumpire.errors import UmpireError
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import RESERVE, DmzUnit, Element, Leader, Team
from warumpire.messages import Words, _
from warumpire.scenario import Scenario, ScenarioSide
from warumpire.scenario.faults import fault_at
from warumpire.words import advice, fold, quote


def is_late(game: DmzState, troops: DmzUnit | Element) -> bool:
    """Whether they may not deploy yet."""
    piece = troops.bearers[0] if isinstance(troops, DmzUnit) else troops
    side = game.mission.sides[piece.side]
    if piece.place != RESERVE or not side.reinforcements or _is_time(game, side):
        return False
    squad = game.squads.get(piece.squad) if isinstance(piece, Team | Leader) else None
    whole = squad or piece
    by_place = whole.id.removeprefix(f"{side.id}-").replace("senior-", "senior leader ")
    names = [fold(whole.name.removeprefix(game.sides[side.id].calls(""))), fold(by_place)]
    names += [_unnumbered(name) for name in names]
    return any(fold(named) in names for named in side.reinforcements)


def at_hand(game: DmzState, side: str) -> list[DmzUnit]:
    """The infantry in reserve that may deploy now."""
    return [unit for unit in game.units(side, RESERVE) if not is_late(game, unit)]


def _is_time(game: DmzState, side: ScenarioSide) -> bool:
    clocks = (game.turn, side.arrive_turn), (game.phase, side.arrive_phase)
    return any(due and now >= due for now, due in clocks)


def not_before(side: ScenarioSide) -> Words:
    text = _("Cannot deploy until turn {turn} or phase {phase}")
    if not side.arrive_phase:
        text = _("Cannot deploy until turn {turn}")
    elif not side.arrive_turn:
        text = _("Cannot deploy until phase {phase}")
    return text.given(turn=side.arrive_turn or 0, phase=side.arrive_phase or 0)


def _unnumbered(name: str) -> str:
    return fold(name).rstrip("0123456789")


def check_names(scenario: Scenario, rules: DmzRules) -> None:
    """Any force may play it, so a name is refused only if no platoon could have such a unit."""
    for side in (each for each in scenario.sides.values() if each.reinforcements):
        weapons = rules.reader.book.choices("dmz.weapons")
        known = ["Squad", "Senior leader", *(row.name for row in rules.supports.values())]
        known += [f"{name} team" for row in weapons for name in (row.label, *row.also)]
        for name in side.reinforcements:
            if _unnumbered(name) not in map(_unnumbered, known):
                guess = advice(name, known)
                text = _(
                    "reinforcements: {typed} is not a unit. {guess}", typed=quote(name), guess=guess
                )
                raise UmpireError(fault_at(f"side {quote(side.id)}", text))
