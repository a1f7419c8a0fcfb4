"""What Interact does to doors, boats and the mission's targets, and what a move can achieve."""

from dataclasses import replace
from functools import partial

from warumpire.engine import Form, switch
from warumpire.games.raid.ground import RaidPlay, Thing, Use
from warumpire.games.raid.rules import rolls
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.games.raid.table import to_roll
from warumpire.messages import _, _n, full_stop
from warumpire.missions import events

RULE = "raid.interact"
_OUTCOME = Form.of(rolls.Attempt, switch("succeeds", _("It succeeds"), True))


def interact(play: RaidPlay, group: Group, thing: Thing) -> None:
    """At a real table the outcome is asked for only if the books need it."""
    unit = group.unit
    text = _("{unit}: {task}") if thing.on else _n("{unit} interacts", "{unit} interact")
    prompt = unit.does(text, task=thing.label)
    play.act("raid.boats" if thing.use is Use.ROW else RULE, full_stop(prompt), unit.side)
    figures = partial(play.ground.touching, group, thing, RULE)
    attempt: rolls.Attempt | None
    if thing.on and not play.game.on_screen:
        form = replace(_OUTCOME, to_roll=lambda: to_roll.attempt(play.rules))
        attempt = play.rule(unit.side, unit.id, prompt, rolls.interact, figures, form)
    else:
        attempt = play.rule(unit.side, unit.id, prompt, rolls.interact, figures)
    if attempt and attempt.succeeds:
        _use(play, group, thing)


def _use(play: RaidPlay, group: Group, thing: Thing) -> None:
    game, unit, objectives = play.game, group.unit, play.game.objectives(play.rules)
    if thing.use is Use.TAKE:
        events.pick_up(objectives, unit, thing.on, play.ground.nearest(group, thing))
        if game.on_screen:  # it may lie at home already, which is too rare to ask at a table
            arrive(play, unit)
    elif thing.use is Use.OBJECTIVE:
        events.use(objectives, unit, thing.on)
        if any(gate.id == thing.on and game.is_shut(gate) for gate in game.gates()):
            game.toggle(thing.on)
    elif thing.use is Use.DOOR:
        game.toggle(thing.on)
    elif thing.use is Use.ROW:
        for aboard in play.ground.row(thing.on):
            arrive(play, aboard)


def arrive(play: RaidPlay, unit: RaidUnit) -> None:
    """A move is over, with all its perils. It may bring a token home, or the unit to safety."""
    objectives = play.game.objectives(play.rules)
    events.deliver(play, objectives, unit)
    if events.escapes(play, objectives, unit):
        play.ground.take_off(unit, list(unit.stands))
        unit.figures = 0
        play.game.settle(unit)
