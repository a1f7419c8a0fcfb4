"""Setting up, and the start of each turn."""

from warumpire.engine import Reminder
from warumpire.engine.sequence.roll_off import roll_off
from warumpire.games.raid import hooks
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.rules import formation
from warumpire.games.raid.sequence import command_cards
from warumpire.games.raid.state import RaidState
from warumpire.lengths import cm
from warumpire.messages import _, capital, joined, term, verbatim
from warumpire.scenario.survey import HEADINGS


def _commanders(game: RaidState) -> dict[str, int]:
    return {id: side.commander for id, side in game.sides.items()}


def _warn_of_a_small_table(play: RaidPlay) -> None:
    if sides := play.game.mission.table:
        size = formation.TableSize(width=cm(sides[0]), depth=cm(sides[1]))
        if not formation.table(play.reasons(quiet=True), size, play.rules).big_enough:
            formation.table(play.reasons(), size, play.rules)


def strategy(play: RaidPlay) -> None:
    game = play.game
    _warn_of_a_small_table(play)
    game.holder = roll_off(
        play, "strategy", _("The Strategy roll"), "raid.strategy-roll", _commanders(game)
    )
    text = _("First to deploy: {side}.") if game.edges else _("To pick a table edge: {side}.")
    play.say("raid.deploy", text.given(side=game.names[game.holder]), game.holder)
    for unit in game.units.values():
        for note in unit.reminders:
            noted = joined([unit.name, verbatim(note)], ": ")
            play.remind(Reminder(unit.side, noted, secret=True))
        unit.reminders = []
    game.queue, game.stage = game.in_order(), "prepare"


def prepare(play: RaidPlay) -> None:
    game = play.game
    if game.on_screen and not game.edges:
        _pick_edges(play)
    hooks.BEFORE_DEPLOYMENT(play, game.queue.pop(0))
    if not game.queue:
        game.stage = "deploy"


def _pick_edges(play: RaidPlay) -> None:
    game, rule, edges = play.game, "raid.deploy", list(HEADINGS)
    names = {edge: capital(term(edge)) for edge in edges}
    picked = play.choose(game.holder, "edge", _("Pick your table edge"), names, rule)
    game.edges = {game.holder: picked, game.enemy(game.holder): edges[edges.index(picked) - 2]}
    text = _("The {edge} edge goes to {side}.", edge=term(picked), side=game.names[game.holder])
    play.act(rule, text, game.holder)


def deploy(play: RaidPlay) -> None:
    if play.ground.deploy():
        play.act("raid.deploy", _("Both forces are deployed."), "")
        hooks.DEPLOYED(play)
        play.game.stage = "draw"


def draw(play: RaidPlay) -> None:
    play.game.turn += 1
    play.heading(_("Turn {turn}", turn=play.game.turn))
    command_cards.draw(play)
    play.game.stage = "initiative"


def initiative(play: RaidPlay) -> None:
    game, rule = play.game, "raid.initiative"
    game.tracked = game.tracker
    if game.tracked:
        game.stage = "track"
        return
    winner = roll_off(play, "initiative", _("The initiative roll"), rule, _commanders(game))
    choices = {side: game.names[side] for side in (winner, game.enemy(winner))}
    game.holder = play.choose(winner, "first", _("Who acts first?"), choices, rule)
    play.act(rule, _("The initiative is with {side}.", side=game.names[game.holder]), game.holder)
    game.stage = "next-pair"
