"""What Raid needs to know of the table. Here the players' tape answers, and nowhere else."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from warumpire.engine import (
    Answer,
    Field,
    Option,
    Question,
    band_field,
    bands,
    count,
    measure,
    pick,
    range_of,
    switch,
    verdict,
)
from warumpire.errors import UmpireError
from warumpire.games.raid.play.state import Fire, Game, RaidUmpire, Stay, Unit
from warumpire.games.raid.tables import BANDS, CENTIMETRES
from warumpire.lengths import Length, cm

HEIGHT = Field("height", "Height", CENTIMETRES, cm(8))


def some_of(unit: Unit, name: str, label: str, usual: int | None = None) -> Field:
    return count(name, label, unit.figures, unit.figures if usual is None else usual, least=1)


class Sight(NamedTuple):
    range: Length
    cover: bool
    shooters: int
    targets: int


def line_of_fire(
    umpire: RaidUmpire, unit: Unit, target: Unit, prompt: str, weapon: str, point_blank: bool
) -> Sight:
    limits = umpire.rules.equipment[weapon].ranges or ()
    choices = [
        band._replace(label=f"{name.capitalize()}, to {limit}")
        for band, name, limit in zip(bands(limits), BANDS, limits, strict=False)
    ]
    cover = pick("cover", "Cover", {"open": "Open", "cover": "Cover"}, "cover" * target.in_cover)
    fields = [cover] if point_blank else [band_field(choices, unit.band), cover]
    quick = len(fields)
    for each, name, label in ((unit, "shooters", "Shooters"), (target, "targets", "Targets")):
        if each.figures > 1:
            fields.append(some_of(each, name, f"{label} in range and sight")._replace(more=True))
    facts = measure(umpire, unit.side, unit.id, prompt, "raid.shoot", *fields, quick=quick)
    unit.band, target.in_cover = facts.get("range", unit.band), facts["cover"] == "cover"
    distance = choices[0].range if point_blank else range_of(choices, facts)
    return Sight(distance, target.in_cover, facts.get("shooters", 1), facts.get("targets", 1))


def contact(
    umpire: RaidUmpire, unit: Unit, target: Unit, fighting: int, charging: bool
) -> tuple[int, int] | None:
    """How many figures of each are in contact, or None if a charge falls short."""
    fighting = min(fighting, unit.figures)
    if fighting == target.figures == 1 and not charging:
        return 1, 1
    most = umpire.rules.most_opponents

    def check(answer: Answer) -> None:
        fewer, more = sorted(answer.facts.values())
        if answer.option == "contact" and more > fewer * most:
            raise UmpireError(f"One figure fights at most {most}, so {fewer} cannot face {more}.")

    usual = min(fighting, target.figures)
    fields = [
        count("own", unit.name, fighting, usual, least=1),
        some_of(target, "enemy", target.name, usual),
    ]
    options = [Option("contact", "Fight"), *[Option("short", "The charge fell short")] * charging]
    prompt = "How many figures are in contact?"
    question = Question(unit.side, unit.id, prompt, options, fields, "measure", "raid.contact")
    option, facts = umpire.ask(replace(question, quick=["own", "enemy"], check=check))
    return (facts["own"], facts["enemy"]) if option == "contact" else None


def is_lost(umpire: RaidUmpire, unit: Unit) -> bool:
    prompt = f"Did {unit.name} leave the table, or end within 1 cm of an enemy?"
    return verdict(umpire, unit.side, unit.id, prompt, "raid.flee", usual=False)


def drop(umpire: RaidUmpire, side: str, unit: Unit, prompt: str, rule: str) -> tuple[int, Length]:
    """How many figures go over a drop, and its height."""
    fields = [some_of(unit, "figures", "Figures", 1)] if unit.figures > 1 else []
    facts = measure(umpire, side, unit.id, prompt, rule, HEIGHT, *fields)
    return facts.get("figures", 1), facts["height"]


def height(umpire: RaidUmpire, side: str, key: str, prompt: str) -> Length:
    found: Length = measure(umpire, side, key, prompt, "raid.fall", HEIGHT)["height"]
    return found


def touching(umpire: RaidUmpire, unit: Unit, prompt: str, rule: str, most: int) -> int:
    if most == 1:
        return 1
    field = count("figures", "Figures", most, most, least=1)
    return int(measure(umpire, unit.side, unit.id, prompt, rule, field, quick=1)["figures"])


class Singed(NamedTuple):
    """Where one unit's figures are, for one fire."""

    unit: Unit
    beside: int
    stays: list[Stay]


def around_fire(umpire: RaidUmpire, game: Game, side: str, fire: Fire) -> list[Singed]:
    """Those who were inside are taken to be there still, unless the player says otherwise."""
    units, reach = game.living(side), umpire.rules.fire_reach
    known = {u.id: [s for s in game.stays if (s.unit, s.fire) == (u.id, fire.id)] for u in units}
    fields: dict[str, list[Field]] = {}
    for unit in units:
        earlier = [stay for stay in known[unit.id] if stay.phases]
        entered = sum(stay.figures for stay in known[unit.id] if not stay.phases)
        fields[unit.id] = [
            count(f"{unit.id}-beside", f"{unit.name}: outside, within {reach}", unit.figures),
            count(f"{unit.id}-0", f"{unit.name}: newly inside", unit.figures, entered),
            *(
                count(
                    f"{unit.id}-{s.phases}",
                    f"{unit.name}: still inside, since {_ago(s)}",
                    s.figures,
                    s.figures,
                )
                for s in earlier
            ),
        ]

    def check(answer: Answer) -> None:
        for unit in units:
            if (placed := sum(answer.facts[each.name] for each in fields[unit.id])) > unit.figures:
                raise UmpireError(f"{unit.name}: that is {placed} figures, of {unit.figures}.")

    roof = "inside" if umpire.rules.roof == "inside" else "outside"
    facts = measure(
        umpire,
        side,
        fire.id,
        f"Which of your figures are at the burning {fire.name}?",
        "raid.fire",
        *(field for each in fields.values() for field in each),
        detail=f"The roof counts as {roof}.",
        check=check,
    )
    return [_singed(unit, fire, known[unit.id], facts) for unit in units]


def _ago(stay: Stay) -> str:
    return "last turn" if stay.phases == 1 else f"{stay.phases} turns ago"


def _singed(unit: Unit, fire: Fire, known: Sequence[Stay], facts: Mapping[str, int]) -> Singed:
    counts = {n: facts[f"{unit.id}-{n}"] for n in sorted({0, *(stay.phases for stay in known)})}
    stays = [Stay(unit=unit.id, fire=fire.id, figures=f, phases=n) for n, f in counts.items() if f]
    return Singed(unit, facts[f"{unit.id}-beside"], stays)


def above_ground(
    umpire: RaidUmpire, side: str, fire: Fire, units: Sequence[Unit]
) -> dict[str, int]:
    """How many of each unit's figures fall as a piece collapses."""
    fields = [count(unit.id, unit.name, unit.figures) for unit in units]
    prompt = f"The {fire.name} collapses. How many figures were above the ground?"
    return dict(measure(umpire, side, fire.id, prompt, "raid.burn-down", *fields))


def within_lead(umpire: RaidUmpire, leader: Unit, units: Sequence[Unit], most: int) -> list[Unit]:
    def check(answer: Answer) -> None:
        if not 1 <= sum(answer.facts.values()) <= most:
            raise UmpireError(f"Pick at least one unit, and at most {most}.")

    fields = [switch(unit.id, unit.name, unit is units[0]) for unit in units]
    prompt = f"Whom does {leader.name} lead, within {umpire.rules.lead_range}?"
    facts = measure(umpire, leader.side, leader.id, prompt, "raid.lead-order", *fields, check=check)
    return [unit for unit in units if facts[unit.id]]


def near_centre(umpire: RaidUmpire, game: Game, side: str) -> int:
    most = sum(unit.figures for unit in game.living(side) if not unit.fleeing)
    if not most:
        return 0
    prompt = f"How many of your figures are within {umpire.rules.mission_reach} of the centre?"
    field, rule = count("figures", "Figures, if not fleeing", most), "raid.default-missions"
    return int(measure(umpire, side, "centre", prompt, rule, field, quick=1)["figures"])
