"""Chain of Command DMZ."""

from warumpire.games.dmz import force
from warumpire.games.dmz.rules import (
    close_combat,
    command,
    hits,
    missions,
    shooting,
    smoke,
    vehicles,
)
from warumpire.games.dmz.settings import DmzRules
from warumpire.plugins.game import Game

GAME = Game(
    package=__name__,
    order=1,
    title="Chain of Command DMZ",
    credit=(
        "“Optional Rules for Chain of Command - DMZ, Part One”, for the DMZ Vietnam supplement to "
        "Chain of Command by TooFatLardies."
    ),
    settings=DmzRules,
    rulings=(
        hits.temporary_pin,
        hits.hit_effect,
        hits.shock,
        command.command_dice,
        command.morale_start,
        command.force_morale,
        shooting.fire,
        smoke.smoke_grenade,
        smoke.mortar_smoke,
        close_combat.close_combat,
        vehicles.anti_tank,
        missions.search,
    ),
    force=force.FORM,
    bare_forces=force.bare_platoons,
    deploys_by_edge=False,
    leaves_out=frozenset({"burn", "structure", "character"}),
    is_setting_up=lambda game: not game.phase,
)
