"""Moves, and what may happen on the way: a leap, a fire, or an Opportunity Charge."""

from collections.abc import Mapping
from typing import Any

from warumpire.engine import Field, Form, Menu, Option, count, switch
from warumpire.games.raid import fire, heights, movement
from warumpire.games.raid.play import fighting, harm, tape
from warumpire.games.raid.play.state import Game, RaidUmpire, Stay, Unit
from warumpire.lengths import Length, cm

Way = Mapping[str, Any]
"""The answers to `hazards`."""


def hazards(game: Game) -> list[Field]:
    fields = [switch("leaps", "On the way, figures leap down")]
    return fields + [switch("into-fire", "On the way, figures go into a fire")] * bool(
        game.burning()
    )


def move(
    umpire: RaidUmpire, game: Game, unit: Unit, most: int, way: Way, running: bool = False
) -> None:
    allowance, unit.sheltered = unit.move(umpire.rules), False
    if running:
        umpire.act("raid.run", f"{unit.does('runs')}.", unit.side)
        reach = umpire.rule(unit.side, unit.id, unit.does("runs"), movement.run, allowance)
        allowance = cm(reach.cm) if reach else allowance * 2
    else:
        umpire.act("raid.move", f"{unit.does('moves')} up to {allowance}.", unit.side)
    brave(umpire, game, unit, most, way, allowance)
    if unit.figures and not unit.fleeing:
        _chance_to_charge(umpire, game, unit)


def brave(
    umpire: RaidUmpire, game: Game, unit: Unit, most: int, way: Way, allowance: Length
) -> Length:
    """Gives what is left of the allowance, for the figure that has most."""
    if way.get("leaps") and unit.figures:
        allowance = _leap(umpire, game, unit, most, allowance)
    if way.get("into-fire") and unit.figures and not unit.fleeing and game.burning():
        _enter_fire(umpire, game, unit, most)
    return allowance


def _leap(umpire: RaidUmpire, game: Game, unit: Unit, most: int, allowance: Length) -> Length:
    figures, height = tape.drop(umpire, unit.side, unit, f"{unit.does('leaps')} down", "raid.leap")
    jump = heights.Leap(**harm.drop_of(unit, height, umpire.rules), move=allowance)
    fields = harm.INJURY.fields[0], count("move_left_cm", "Move left, in cm", 100)
    form = Form(fields, lambda facts: heights.Landing(**facts))
    left = []
    for _ in range(min(figures, most)):
        if unit.figures and not unit.fleeing:
            prompt = f"A figure of {unit.name} leaps {height}"
            landing = umpire.rule(unit.side, unit.id, prompt, heights.leap, jump, form)
            harm.wound_figures(umpire, game, unit, landing.wounds)
            left.append(cm(landing.move_left_cm))
    return max(left, default=allowance)


def _enter_fire(umpire: RaidUmpire, game: Game, unit: Unit, most: int) -> None:
    rule, fires = "raid.enter-fire", {each.id: each.name for each in game.burning()}
    piece = umpire.choose(unit.side, "fire", "Which fire?", fires, rule)
    prompt = f"A figure of {unit.name} braves the {fires[piece]}"
    form = Form(
        [switch("enters", "It goes in", True)], lambda f: fire.Entry(f["enters"], 0), ["enters"]
    )
    for _ in range(
        tape.touching(umpire, unit, "How many try to go in?", rule, min(most, unit.figures))
    ):
        if not unit.figures:
            break
        figure = fire.Threshold(**harm.nerve_of(umpire, unit))
        enters, wounds = umpire.rule(unit.side, unit.id, prompt, fire.enter_fire, figure, form)
        before = unit.figures
        harm.pay_for_honour(umpire, game, unit, wounds)
        if enters and unit.figures == before:
            game.stays.append(Stay(unit=unit.id, fire=piece, figures=1))
            game.settle(unit)


def _chance_to_charge(umpire: RaidUmpire, game: Game, target: Unit) -> None:
    def charge(unit: Unit) -> None:
        fighting.pay_for_reaction(umpire, game, unit, "an Opportunity Charge")
        reaction = fighting.declare_charge(umpire, game, unit, target, is_reaction=True)
        fighting.press_home(
            umpire, game, unit, target, reaction, unit.figures, unit.move(umpire.rules)
        )

    menu, side = Menu(), game.enemy(target.side)
    for unit in game.living(side):
        if fighting.can_react(game, unit) and not unit.foes:
            label = f"{unit.name} at {target.name}, within {unit.move(umpire.rules)}"
            menu.offer(
                Option(f"charge:{unit.id}:{target.id}", label, "Opportunity Charge"), charge, unit
            )
    menu.leave_open(umpire, side, "opportunity")
