"""What DMZ needs to know of the table. Here the players' tape answers, and nowhere else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from warumpire.engine import (
    Field,
    band_field,
    bands,
    measure,
    pick,
    range_of,
    switch,
    verdict,
)
from warumpire.errors import UmpireError
from warumpire.games.dmz.movement import OBSTACLES
from warumpire.games.dmz.play.state import NOBODY, TABLE, DmzUmpire, Game, Unit, Vehicle
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import Weapon
from warumpire.lengths import Length


def _cover(rules: DmzRules, unit: Unit | None) -> Field:
    last = unit.teams[0].cover if unit and unit.teams else ""
    return pick("cover", "Cover", {row.id: row.name for row in rules.cover.values()}, last)


def _remember(unit: Unit | None, facts: Mapping[str, Any]) -> str:
    for team in unit.teams if unit else ():
        team.cover = facts["cover"]
    return str(facts["cover"])


def cover_of(umpire: DmzUmpire, side: str, unit: Unit, rule: str) -> str:
    field = _cover(umpire.rules, unit)
    return _remember(
        unit, measure(umpire, side, unit.id, f"{unit.name}: cover", rule, field, quick=1)
    )


class Sight(NamedTuple):
    range: Length
    cover: str
    enclosed: bool
    under_covering_fire: bool
    neighbour: Unit | None
    """Another unit, close enough to the target to share its hits."""


def line_of_fire(
    umpire: DmzUmpire,
    game: Game,
    side: str,
    firer: str,
    prompt: str,
    weapons: Sequence[Weapon],
    target: Unit | None,
) -> Sight:
    """`target` is None for a vehicle."""
    rules, enemy = umpire.rules, game.enemy(side)
    limits = [at for w in weapons for at in (w.close_range, w.longest) if at is not None]
    endless = any(weapon.longest is None for weapon in weapons)
    choices = bands(limits or [rules.poor_sight], [w.shortest for w in weapons], endless)
    fields = [band_field(choices, game.ranges.get(firer, "")), _cover(rules, target)]
    if any(weapon.enclosed_dice is not None for weapon in weapons):
        fields.append(switch("enclosed", "The target is in an enclosed space"))
    if any(team.covering for team in game.teams_of(enemy, TABLE)):
        fields.append(switch("covered", "The firers are under covering fire"))
    others = {unit.id: unit for unit in game.infantry(enemy) if target and unit.id != target.id}
    if others:
        labels = {NOBODY: "Nobody"} | {id: unit.name for id, unit in others.items()}
        fields.append(pick("beside", f"In sight within {rules.nearby} of it", labels, more=True))
    facts = measure(umpire, side, firer, prompt, "dmz.fire", *fields, quick=2)
    game.ranges[firer] = facts["range"]
    return Sight(
        range_of(choices, facts),
        _remember(target, facts),
        facts.get("enclosed", False),
        facts.get("covered", False),
        others.get(facts.get("beside", NOBODY)),
    )


def aspect(umpire: DmzUmpire, side: str, prompt: str, vehicle: Vehicle) -> tuple[str, str]:
    """How exposed a vehicle is, and which of its sides is hit."""
    rules = umpire.rules
    exposure = pick("exposure", "It is", {row.id: row.name for row in rules.exposures.values()})
    facing = pick("facing", "Side hit", {row.id: row.name for row in rules.facings.values()})
    facts = measure(umpire, side, vehicle.id, prompt, "dmz.anti-tank", exposure, facing, quick=2)
    return facts["exposure"], facts["facing"]


def blast(umpire: DmzUmpire, side: str, prompt: str, target: Unit) -> tuple[Length, str, Unit]:
    """A claymore's range, the target's cover, and its teams in the arc."""
    rules = umpire.rules
    limits = [rules.claymore_safety_zone, *(band.up_to for band in rules.claymore_bands.values())]
    choices = bands(limits, beyond=True)
    fields = [band_field(choices, choices[1].id), _cover(rules, target)]
    if len(target.teams) > 1:
        fields += [switch(team.id, f"{team.name} is in the arc", True) for team in target.teams]

    def in_arc(facts: Mapping[str, Any]) -> Unit:
        teams = [team for team in target.teams if facts.get(team.id, True)]
        if target.teams and not teams:
            raise UmpireError("At least one team must be in the arc.")
        ids = {"", *(team.id for team in teams)}
        return target._replace(teams=teams, leaders=[e for e in target.leaders if e.team in ids])

    detail = "Measure from the firing unit to the nearest part of the target."
    facts = measure(
        umpire,
        side,
        target.id,
        prompt,
        "dmz.claymore",
        *fields,
        quick=2,
        detail=detail,
        check=lambda answer: in_arc(answer.facts),
    )
    return range_of(choices, facts), _remember(target, facts), in_arc(facts)


def ground(umpire: DmzUmpire, side: str, key: str, prompt: str, dice: int) -> tuple[bool, str]:
    """Whether a path is heavy going, and the obstacle on it. Only two dice can cross one."""
    fields = [pick("going", "Going", {"firm": "Firm", "heavy": "Heavy"})]
    if dice == 2:
        fields.insert(0, pick("obstacle", "Crossing", {"none": "Nothing"} | OBSTACLES))
    facts = measure(umpire, side, key, prompt, "dmz.move", *fields, quick=len(fields))
    obstacle = facts.get("obstacle", "none")
    return facts["going"] == "heavy", "" if obstacle == "none" else obstacle


def closes_with(umpire: DmzUmpire, unit: Unit, target: Unit) -> bool:
    prompt = f"Did {unit.name} get within {umpire.rules.nearby} of {target.name}?"
    return verdict(umpire, unit.side, unit.id, prompt, "dmz.close-combat", usual=True)


def defences(umpire: DmzUmpire, side: str, prompt: str, target: Unit) -> tuple[str, str]:
    """The defender's cover, and the arc that it is attacked in."""
    arc = pick("arc", "Attacked from", {"front": "Front", "flank": "Flank", "rear": "Rear"})
    cover = _cover(umpire.rules, target)
    facts = measure(umpire, side, target.id, prompt, "dmz.close-dice", cover, arc, quick=2)
    return _remember(target, facts), facts["arc"]


def stays_with_squad(umpire: DmzUmpire, unit: Unit) -> bool:
    prompt = f"Is {unit.name} within {umpire.rules.nearby} of the rest of its squad?"
    return verdict(umpire, unit.side, f"{unit.id}/squad", prompt, "dmz.shock", usual=True)


def caught_by(
    umpire: DmzUmpire,
    game: Game,
    side: str,
    prompt: str,
    rule: str,
    among: Iterable[Unit | Vehicle],
) -> list[Unit | Vehicle]:
    """Those of either side that are in an area."""
    named = {each.id: each for each in among}
    if not named:
        return []
    fields = [switch(id, f"{game.names[each.side]}: {each.name}") for id, each in named.items()]
    facts = measure(umpire, side, "area", prompt, rule, *fields)
    return [each for id, each in named.items() if facts[id]]
