"""From a force file to the units of a game."""

from collections.abc import Mapping
from string import ascii_uppercase

from warumpire.engine import Entrant, RosterUnit
from warumpire.errors import UmpireError, about
from warumpire.forces.reading import Force
from warumpire.games.raid import force as forces
from warumpire.games.raid import hooks
from warumpire.games.raid.kindling import structure_of
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidSide, RaidState, RaidUnit
from warumpire.games.raid.tables import SOME
from warumpire.lengths import CM
from warumpire.messages import _, stock_text
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import BURN
from warumpire.words import quote

ATTRIBUTES = ("book_wounds", "wounds", "attack", "initiative", "honour")

_HERO = stock_text("Hero")


def roster(force: Force, rules: RaidRules) -> list[RosterUnit]:
    units = []
    for n, entry in enumerate(forces.named(force.entries), 1):
        size = min(entry.figures, SOME.most)
        is_hero = size == 1 and rules.profiles[entry.rank].counts_as == "hero"
        units.append(RosterUnit(f"unit-{n}", entry.name, size, size, post=_HERO * is_hero))
    return units


def muster(entrants: Mapping[str, Entrant], rules: RaidRules, scenario: Scenario) -> RaidState:
    names = {side: entrant.name for side, entrant in entrants.items()}
    game = RaidState(stage="missions", names=names, sides={}, units={}, queue=list(names))
    for side, (_name, force, in_roster, _in_campaign, skills) in entrants.items():
        points = float(force.heading.points or 0)
        game.sides[side] = RaidSide(
            id=side,
            force=force.name,
            points=points,
            skills=dict(skills),
        )
        entries = forces.named(force.entries)
        standing = [in_roster.get(unit.id, unit) for unit in roster(force, rules)]
        present = [pair for pair in zip(entries, standing, strict=True) if pair[1].figures]
        general = forces.general_of([entry for entry, _now in present], rules)
        for entry, unit in present:
            made = game.units[f"{side}-{unit.id}"] = _unit(
                side, entry, unit, entry is general, rules
            )
            hooks.MUSTERED(rules, game, made, entry)
    _add_mission(game, scenario, rules)
    for side in names:
        _give_letters(game.living(side))
    return game


def _add_mission(game: RaidState, scenario: Scenario, rules: RaidRules) -> None:
    game.begin_mission(scenario)
    game.edges = {side.id: side.edge for side in scenario.sides.values() if side.edge}
    for number, (id, side, _at, written) in enumerate(scenario.characters.values(), 1):
        with about(_("character {id}", id=quote(id))):
            entry = forces.character(id, written, rules)
        size = min(max(entry.figures, 1), SOME.most)
        unit = _unit(
            side, entry, RosterUnit(f"character-{number}", entry.name, size, size), False, rules
        )
        unit.character, game.units[unit.id] = id, unit
        hooks.MUSTERED(rules, game, unit, entry)
    to_burn = {id for each in scenario.objectives if each.kind == BURN for id in each.targets}
    for piece in scenario.layout.pieces if scenario.layout else ():
        if piece.id in to_burn and not structure_of(piece, scenario, rules):
            text = _("The {piece} is to be burnt, and has no structure points. Give it some.")
            raise UmpireError(text.given(piece=piece.name))


def _give_letters(units: list[RaidUnit]) -> None:
    """A capital of its name if one is free, for its figures' bases."""
    taken: set[str] = set()
    for unit in units:
        capitals = [letter for letter in unit.name if letter.isupper()]
        wishes = [*capitals, *unit.name.upper(), *ascii_uppercase]
        unit.letter = next((each for each in wishes if each.isalpha() and each not in taken), "?")
        taken.add(unit.letter)


def _unit(
    side: str, entry: forces.UnitEntry, now: RosterUnit, general: bool, rules: RaidRules
) -> RaidUnit:
    meanings = {keyword: forces.meaning_of(keyword, rules) for keyword in entry.keywords}
    titles = (word for word in meanings.values() if word in rules.titles)
    unknown = [keyword for keyword, word in meanings.items() if word is None]
    own = {name: n for name in ATTRIBUTES if (n := getattr(entry, name)) is not None}
    if now.bonus:
        own["attack"] = own.get("attack", rules.profiles[entry.rank].attack) + now.bonus
    return RaidUnit(
        id=f"{side}-{now.id}",
        side=side,
        entry=now.id,
        name=now.name if now.post else entry.name,
        rank=entry.rank,
        title=entry.title or next(titles, None),
        equipment=list(entry.equipment),
        own=own,
        move_cm=None if entry.move is None else entry.move.number(CM),
        price=float(forces.price_of(entry, rules)),
        general=general,
        skirmishers=forces.SKIRMISHERS in meanings.values(),
        skills=dict(now.skills),
        reminders=[*unknown, *filter(None, [entry.notes])],
        started=now.figures,
        figures=now.figures,
    )


def casualties(game: RaidState, side: str) -> dict[str, int]:
    """Those who fled from the table live to fight again."""
    units = (unit for unit in game.units.values() if unit.side == side)
    return {unit.entry: max(game.lost_by(unit) - unit.fled, 0) for unit in units}
