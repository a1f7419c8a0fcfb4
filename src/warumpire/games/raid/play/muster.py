"""From a force file to the units of a game."""

from collections.abc import Mapping

from warumpire.engine import Entrant, RosterUnit
from warumpire.forces.reading import Force
from warumpire.games.raid import force as forces
from warumpire.games.raid.play.state import Game, Side, Unit
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import SOME
from warumpire.lengths import CM

ATTRIBUTES = ("wounds", "attack", "initiative", "honour")


def roster(force: Force, rules: RaidRules) -> list[RosterUnit]:
    return [
        RosterUnit(f"unit-{n}", unit.name, size := min(unit.figures, SOME.most), size, unit.pioneer)
        for n, unit in enumerate(forces.named(force.entries), 1)
    ]


def muster(entrants: Mapping[str, Entrant], rules: RaidRules) -> Game:
    names = {side: entrant.name for side, entrant in entrants.items()}
    game = Game(stage="missions", names=names, sides={}, units={}, queue=list(names))
    for side, (_, force, in_campaign, pioneers) in entrants.items():
        points = float(force.heading.points or 0)
        game.sides[side] = Side(id=side, force=force.name, points=points, given_pioneers=pioneers)
        entries = forces.named(force.entries)
        standing = [(in_campaign or {}).get(unit.id, unit) for unit in roster(force, rules)]
        present = [pair for pair in zip(entries, standing, strict=True) if pair[1].figures]
        general = forces.general_of([entry for entry, _ in present], rules)
        for entry, unit in present:
            game.units[f"{side}-{unit.id}"] = _unit(side, entry, unit, entry is general, rules)
    return game


def _unit(side: str, entry: forces.Unit, now: RosterUnit, general: bool, rules: RaidRules) -> Unit:
    meanings = {keyword: forces.meaning_of(keyword, rules) for keyword in entry.keywords}
    titles = (word for word in meanings.values() if word in rules.titles)
    unknown = [keyword for keyword, word in meanings.items() if word is None]
    return Unit(
        id=f"{side}-{now.id}",
        side=side,
        entry=now.id,
        name=entry.name,
        rank=entry.rank,
        title=entry.title or next(titles, None),
        equipment=list(entry.equipment),
        own={name: n for name in ATTRIBUTES if (n := getattr(entry, name)) is not None},
        move_cm=None if entry.move is None else entry.move.number(CM),
        price=float(forces.price_of(entry, rules)),
        general=general,
        pioneer=now.pioneer,
        reminders=[*unknown, *filter(None, [entry.notes])],
        started=now.figures,
        figures=now.figures,
    )


def casualties(game: Game, side: str) -> dict[str, int]:
    """Those who fled from the table live to fight again."""
    units = (unit for unit in game.units.values() if unit.side == side)
    return {unit.entry: max(unit.started - unit.figures - unit.fled, 0) for unit in units}
