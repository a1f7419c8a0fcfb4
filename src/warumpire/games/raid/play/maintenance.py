"""The Maintenance Phase."""

from typing import Annotated, NamedTuple

from warumpire.dice import Dice
from warumpire.engine import SCORE, Form, Option, Question, count, switch
from warumpire.games.raid import fire
from warumpire.games.raid.play import harm, tape
from warumpire.games.raid.play.state import Fire, Game, RaidUmpire, Unit
from warumpire.games.raid.play.victory import is_broken
from warumpire.games.raid.settings import RaidRules
from warumpire.lengths import ZERO
from warumpire.rulings import Flag, ruling
from warumpire.words import capitalised, counted

RULE = "raid.maintenance"


def begin(umpire: RaidUmpire, game: Game) -> None:
    umpire.heading(f"Turn {game.turn}: Maintenance Phase")
    game.queue, game.stage = [each.id for each in game.burning()], "flames"


def flames(umpire: RaidUmpire, game: Game) -> None:
    """One fire wounds those in and around it. `queue` holds the fires that have yet to."""
    if not game.queue:
        game.queue, game.stage = [each.id for each in game.burning()], "embers"
        return
    piece = game.fires[game.queue.pop(0)]
    for side in game.in_order():
        if piece.structure and game.living(side):
            _scorch(umpire, game, side, piece)


def _scorch(umpire: RaidUmpire, game: Game, side: str, piece: Fire) -> None:
    found = tape.around_fire(umpire, game, side, piece)
    game.stays = [s for s in game.stays if s.fire != piece.id or game.units[s.unit].side != side]
    for unit, beside, stays in found:
        game.stays = stays + game.stays
        game.settle(unit)
        for stay in reversed(stays):
            stay.phases += 1
            where = f"in the {piece.name}, for {counted(stay.phases, 'phase')} running"
            stay.figures -= _burn(umpire, game, unit, stay.figures, where, stay.phases)
        _burn(umpire, game, unit, beside, f"beside the {piece.name}", None)
        game.settle(unit)


def _burn(
    umpire: RaidUmpire, game: Game, unit: Unit, figures: int, where: str, phases: int | None
) -> int:
    """Gives how many of those figures are lost."""
    figures, before = min(figures, unit.figures), unit.figures
    if not figures:
        return 0
    exposure = fire.Exposure(
        distance=None if phases else ZERO,
        phases_inside=phases,
        armour=unit.armour(umpire.rules),
        figures=figures,
    )
    prompt = f"{unit.name}: {counted(figures, 'figure')} {where}"
    [wounds] = umpire.rule(unit.side, unit.id, prompt, fire.fire, exposure, harm.INJURY)
    others, game.stays = game.stays, []  # it is these figures who die, and not those elsewhere
    harm.wound_figures(umpire, game, unit, wounds, figures)
    game.stays = others
    return min(before - unit.figures, figures)


def embers(umpire: RaidUmpire, game: Game) -> None:
    """One fire eats at its piece."""
    if not game.queue:
        game.stage = "recovery"
        return
    piece = game.fires[game.queue.pop(0)]
    if not piece.structure:
        return
    form = Form.of(fire.Embers, count("structure", "Structure left", piece.structure))
    prompt, ruling = f"The {piece.name} burns", fire.burn_for_a_phase
    [piece.structure] = umpire.rule(game.holder, piece.id, prompt, ruling, piece.structure, form)
    if not piece.structure:
        _collapse(umpire, game, piece)


def _collapse(umpire: RaidUmpire, game: Game, piece: Fire) -> None:
    umpire.say("raid.burn-down", f"{capitalised(piece.name)}: burnt down. Take it off the table.")
    game.stays = [stay for stay in game.stays if stay.fire != piece.id]
    for side in filter(game.living, game.in_order()):
        for id, figures in tape.above_ground(umpire, side, piece, game.living(side)).items():
            unit = game.units[id]
            if figures and unit.figures:
                height = tape.height(umpire, side, id, f"{unit.name}: the height of the fall")
                for _ in range(figures):
                    if unit.figures:
                        harm.fall(umpire, game, unit, height)


class Rising(NamedTuple):
    rises: Annotated[bool, Flag("a figure rises", "none rises")]


@ruling("raid.titles", int, Rising)
def rise(dice: Dice, needed: int, rules: RaidRules) -> Rising:
    return Rising(dice.passes(needed, "raid.titles", "to regain a figure"))


def recover(umpire: RaidUmpire, game: Game) -> None:
    units = [unit for side in game.in_order() for unit in game.living(side)]
    titled = [(unit, title) for unit in units if (title := unit.titled(umpire.rules))]
    for unit, title in titled:
        if title.rises_on and unit.figures < unit.started:
            form = Form.of(Rising, switch("rises", "A figure rises"))
            prompt = f"{unit.does('rolls')} to regain a figure"
            unit.figures += umpire.rule(
                unit.side, unit.id, prompt, rise, title.rises_on, form
            ).rises
    for unit, title in titled:
        if unit.fleeing and title.stops_fleeing:
            unit.fleeing = False
            umpire.say("raid.titles", f"{unit.does('stops')} fleeing.", unit.side)
    for unit in units:
        if unit.fleeing:
            harm.flee(umpire, game, unit)
    game.stage = "turn-end"


def end_turn(umpire: RaidUmpire, game: Game) -> None:
    """It waits for a tap, or the hands would be gone before a card could repeat the last roll."""
    broken = [side for side in game.sides if is_broken(game, side, umpire.rules)]
    over = broken or game.turn >= umpire.rules.turns
    option = Option("next", "Score the game" if over else f"Begin turn {game.turn + 1}")
    umpire.ask(Question(game.holder, "turn-end", f"Turn {game.turn} is over", [option], rule=RULE))
    umpire.say(RULE, "Used, Shelter and Strengthen are cleared, and hands are discarded.")
    for unit in game.units.values():
        unit.used = unit.sheltered = unit.strengthened = False
    for side in game.sides.values():
        side.hand, side.has_led = {}, False
    for id in broken:
        text = f"{game.names[id]} has lost {umpire.rules.breaking_percent}% of its units, or more."
        umpire.say("raid.game-end", text, id)
    game.stage = SCORE if over else "draw"
