"""The solo opponent deploys under blinds, so that the player cannot set up against it."""

from random import Random

from warumpire.engine.solo.tables import SoloTable
from warumpire.games.raid import night
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState
from warumpire.lengths import cm
from warumpire.messages import Words, _, joined

DUMMIES = 2
APART = cm(10)


def deploy(table: SoloTable, game: RaidState, rules: RaidRules, side: str, chance: Random) -> None:
    hidden: list[Words] = [unit.name for unit in game.living(side) if not unit.character]
    hidden += [_("a dummy")] * DUMMIES
    chance.shuffle(hidden)
    zone = _("Its zone is within {depth} of the edge opposite yours.", depth=rules.zone_depth)
    row = _(
        "Set them in a row from your left, {apart} apart or as far as there is room, "
        "in the middle of the front of its zone. Then deploy all your force.",
        apart=APART,
    )
    characters = [unit.name for unit in game.living(side) if unit.character]
    placed = _("Put {units} behind the middle blind, unless the map has a place.", units=characters)
    detail = [
        row,
        "" if game.edges else zone,
        placed if characters else "",
        night.reminder(game, rules),
    ]
    put = _("Put blinds 1 to {n} in the computer's zone", n=len(hidden))
    table.obeys(put, joined(detail), may_refuse=False)
    under = (_("Blind {n}: {unit}", n=n, unit=name) for n, name in enumerate(hidden, 1))
    table.obeys(_("Put its units in place of the blinds"), joined(under, "\n"), may_refuse=False)
