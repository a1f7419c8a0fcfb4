"""Kensei: Raid."""

from warumpire.games.raid import force
from warumpire.games.raid.rules import (
    casualties,
    fire,
    formation,
    heights,
    honour,
    melee,
    orders,
    shooting,
)
from warumpire.games.raid.settings import RaidRules
from warumpire.plugins.game import Game

GAME = Game(
    package=__name__,
    order=2,
    title="Kensei: Raid",
    credit="“Kensei: Raid” (October 2018), a game mode for Kensei by Zenit Miniatures.",
    settings=RaidRules,
    rulings=(
        melee.melee,
        casualties.casualties,
        casualties.figure_wounds,
        casualties.wounds,
        formation.contact,
        formation.push,
        formation.cohesion,
        formation.table,
        shooting.shoot,
        shooting.skirmishers,
        orders.order_roll,
        orders.lead,
        orders.multiple_orders,
        honour.honour_roll,
        heights.fall,
        heights.leap,
        fire.ignite,
        fire.fire,
        fire.burn_down,
        fire.enter_fire,
    ),
    force=force.FORM,
    is_setting_up=lambda game: not game.turn,
)
