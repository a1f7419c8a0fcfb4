"""Scenery is set alight, wounds those in and around it, and burns down."""

from dataclasses import replace

from warumpire.engine import Form, count, switch
from warumpire.games.raid.ground import RaidPlay, Singed, Thing
from warumpire.games.raid.kindling import kindle
from warumpire.games.raid.rules import fire
from warumpire.games.raid.sequence import harm, move_hazards
from warumpire.games.raid.state import Fire, Group
from warumpire.games.raid.table import to_roll
from warumpire.messages import _, _n, full_stop


def ignite(play: RaidPlay, group: Group, thing: Thing) -> None:
    rule, unit, ground = "raid.ignite", group.unit, play.ground
    piece = ground.kindling(group, thing)
    text = _n("{unit} sets fire to the {piece}", "{unit} set fire to the {piece}")
    prompt = unit.does(text, piece=piece.name)
    play.act(rule, full_stop(prompt), unit.side)

    def situation() -> fire.Arson:
        return fire.Arson(figures=ground.touching(group, thing, rule))

    form = Form.of(fire.Alight, switch("alight", _("It catches fire"), True))
    form = replace(form, to_roll=lambda: to_roll.attempt(play.rules))
    if play.rule(unit.side, unit.id, prompt, fire.ignite, situation, form).alight:
        kindle(play.game, piece)


def flames(play: RaidPlay) -> None:
    """One fire wounds those in and around it. `queue` holds the fires that have yet to."""
    game = play.game
    if not game.queue:
        game.queue, game.stage = [each.id for each in game.burning()], "embers"
        return
    piece = game.fires[game.queue.pop(0)]
    for side in game.in_order():
        if piece.structure and game.living(side):
            for singed in play.ground.around_fire(side, piece):
                if singed.figures.size:
                    _scorch(play, piece, singed)


def _scorch(play: RaidPlay, piece: Fire, singed: Singed) -> None:
    figures, phases, distance, on_roof = singed
    unit, prompt = figures.unit, _("{who} beside the {piece}")
    if phases:
        prompt = _n(
            "{who} in the {piece}, for {n} phase running",
            "{who} in the {piece}, for {n} phases running",
            phases,
        )
    several = _n("{unit}: {n} figure", "{unit}: {n} figures", figures.size, unit=unit.name)
    prompt = prompt.given(
        who=figures.called if len(figures.ids) == 1 else several, piece=piece.name
    )
    exposure = fire.FireExposure(
        distance=distance,
        phases_inside=phases,
        armour=unit.armour(play.rules),
        figures=figures.size,
        on_roof=on_roof,
    )
    [wounds] = play.rule(unit.side, unit.id, prompt, fire.fire, exposure, harm.INJURY)
    harm.wound_figures(play, figures, wounds)


def embers(play: RaidPlay) -> None:
    """One fire eats at its piece."""
    game = play.game
    if not game.queue:
        game.stage = "recovery"
        return
    piece = game.fires[game.queue.pop(0)]
    if not piece.structure:
        return
    form = Form.of(fire.Embers, count("structure", _("Structure left"), piece.structure))
    prompt, ruling = _("The {piece} burns", piece=piece.name), fire.burn_for_a_phase
    if game.on_screen or piece.structure > play.rules.burn_dice.number:
        [piece.structure] = play.rule(game.holder, piece.id, prompt, ruling, piece.structure, form)
    else:  # the lowest roll would finish it
        piece.structure = 0
    if not piece.structure:
        text = _("{piece:capital}: burnt down. Take it off the table.", piece=piece.name)
        if game.on_screen:
            text = _("{piece:capital}: burnt down.", piece=piece.name)
        play.say("raid.burn-down", text)
        move_hazards.face(play, play.ground.collapse(piece))
