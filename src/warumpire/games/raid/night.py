"""Night at a real table, where the players must be told how far they can see."""

from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidState, RaidUnit
from warumpire.lengths import Length
from warumpire.messages import Message, Words, _, full_stop

LANTERN = "lantern"


def sight_limit(game: RaidState, rules: RaidRules) -> Length | None:
    """There is none by day, nor while a fire or a lantern might light a target up."""
    if not game.mission.night or not game.mission.layout or game.burning():
        return None
    return None if any(piece.kind == LANTERN for piece in game.pieces()) else rules.night_sight


def ranges_in_sight(weapon: str, game: RaidState, rules: RaidRules) -> list[Length]:
    """Where each of its bands ends. On a night with no lights, they stop where sight does."""
    sight, ends = sight_limit(game, rules), rules.equipment[weapon].ranges or ()
    return list(dict.fromkeys(end if sight is None else min(end, sight) for end in ends))


def limits(rules: RaidRules) -> Message:
    text = _("Night: sight is {limit}, except to figures within {reach} of a fire or a lantern")
    return text.given(limit=rules.night_sight, reach=rules.light_reach)


def reminder(game: RaidState, rules: RaidRules) -> Words:
    return full_stop(limits(rules)) if game.mission.night and not game.on_screen else ""


def reminder_for(unit: RaidUnit, game: RaidState, rules: RaidRules) -> Words:
    """Only if it could shoot or charge further than it sees."""
    if not game.mission.night or unit.fleeing or unit.foes:
        return ""
    weapon = unit.ready_weapon(rules)
    ranges = (rules.equipment[weapon].ranges or ()) if weapon else ()
    outreaches = max((unit.charge_range(rules), *ranges)) > rules.night_sight
    return reminder(game, rules) if outreaches else ""
