"""What is printed for Kensei: Raid."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from warumpire.dice import FACES
from warumpire.errors import about
from warumpire.forces import PriceLine, Report
from warumpire.forces.reading import Force
from warumpire.games.raid.force import (
    SKIRMISHERS,
    UnitEntry,
    character,
    general_of,
    meaning_of,
    named,
    wounds_of,
)
from warumpire.games.raid.sequence.victory import mission_of
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidSide
from warumpire.lengths import CM
from warumpire.paper import (
    Cutout,
    Grid,
    Paperwork,
    Paragraph,
    RosterEntry,
    RuleText,
    Section,
    Span,
    TickBoxes,
    Words,
    counters,
    gauge,
    parted,
)
from warumpire.plugins.force_hooks import EXTRAS
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import BURN
from warumpire.words import capitalised, listing, quote

_PROFILE = {
    "attack": "Attack",
    "initiative": "Init.",
    "honour": "Honour",
    "wounds": "Wounds",
    "move": "Move",
}
_TO_HIT = {
    "At mid or long range": "{skirmisher-modifier}",
    "At long range, as well": "{long-range-modifier}",
    "At a unit in cover": "{cover-modifier}",
    "At a sheltered unit": "{shelter-modifier}",
    "With Hold and Shoot": "{hold-and-shoot-modifier}",
}
_ITEM_EFFECTS = {
    "ranges": "ranges {}",
    "to-wound": "to wound: {}",
    "dice-if-charged": "extra dice when charged: {}",
    "armour": "enemy rolls to wound at -{}",
    "move": "Move {}",
    "reloads": "must be reloaded",
}


def _title_of(unit: UnitEntry, rules: RaidRules) -> str | None:
    words = (meaning_of(keyword, rules) for keyword in unit.keywords)
    return unit.title or next((word for word in words if word in rules.titles), None)


def _entry(
    clerk: RuleText, rules: RaidRules, unit: UnitEntry, role: str, price: Words = ""
) -> RosterEntry:
    items = [rules.equipment[id] for id in unit.equipment]
    profile, title = rules.profiles[unit.rank], _title_of(unit, rules)

    def attribute(name: str) -> Words:
        if name == "wounds":
            return _wounds(clerk, rules, unit)
        if (own := getattr(unit, name)) is not None:
            return str(own)
        mounts = (f"equipment.{item.id}.move" for item in items if name == "move" and item.move)
        return clerk.value(next(mounts, f"profiles.{unit.rank}.{name}"))

    stuns = (title and rules.titles[title].stuns_per_wound) or rules.stuns_per_wound
    extras = list(EXTRAS(rules, unit))
    words = [
        f"{unit.figures} × {profile.name.lower()}",
        role,
        unit.title or "",
        *(item.name.lower() for item in items),
        *unit.keywords,
        *(str(extra.detail) for extra in extras),
    ]
    return RosterEntry(
        unit.name,
        parted(words),
        [(label, attribute(name)) for name, label in _PROFILE.items()],
        [
            TickBoxes.of("Wounds, figure by figure", wounds_of(unit, rules), unit.figures),
            TickBoxes.of("Stun", stuns),
            *(TickBoxes.of("Fired", 1) for item in items if item.reloads),
            *(TickBoxes.of(*extra.uses) for extra in extras if extra.uses),
        ],
        price,
        unit.notes,
    )


def _wounds(clerk: RuleText, rules: RaidRules, unit: UnitEntry) -> Words:
    """In Raid, and no more official than what it is made from."""
    total, row = str(wounds_of(unit, rules)), f"profiles.{unit.rank}"
    if unit.wounds or unit.book_wounds:
        return total
    is_given = rules.profiles[unit.rank].wounds
    keys = [f"{row}.wounds"] if is_given else ["extra-wounds", f"{row}.book-wounds"]
    origins = [origin for key in keys if (origin := clerk.value(key).origin)]
    return Span(total, min(origins, key=lambda origin: origin.official))


def _price(clerk: RuleText, unit: UnitEntry, line: PriceLine) -> Span:
    own = unit.cost is not None
    return Span(
        str(line.points), None if own else clerk.value(f"profiles.{unit.rank}.points").origin
    )


def _equipment(clerk: RuleText, rules: RaidRules, ids: Iterable[str]) -> list[Grid]:
    """Those that do anything."""
    rows: list[list[Words]] = []
    for item in (rules.equipment[id] for id in dict.fromkeys(ids)):
        effects = [
            clerk.value(f"equipment.{item.id}.{column}", wording)
            for column, wording in _ITEM_EFFECTS.items()
            if getattr(item, column.replace("-", "_"))
        ]
        if effects:
            rows.append([item.name, parted(effects, "; ")])
    return [Grid(["Equipment", "What it does"], rows, (0, 1))] if rows else []


def roster(clerk: RuleText, rules: RaidRules, force: Force, report: Report) -> Iterator[Section]:
    units = named(force.entries)
    general = general_of(units, rules)
    yield Section(
        "Units",
        [
            _entry(clerk, rules, unit, "general" * (unit is general), _price(clerk, unit, line))
            for unit, line in zip(units, report.lines, strict=True)
        ],
    )
    yield Section("The game", [_turns(clerk, rules)])
    yield Section(
        "Rules for this force",
        [
            *_equipment(clerk, rules, (id for unit in units for id in unit.equipment)),
            *map(clerk.rule, _rules_of(units, rules)),
        ],
    )


def _turns(clerk: RuleText, rules: RaidRules) -> RosterEntry:
    breaks = clerk.filled("A side breaks at {breaking-percent}% of its units lost")
    tallies = [TickBoxes.of("Turn", rules.turns, numbered=True), TickBoxes("Victory points", [])]
    return RosterEntry("Turns and score", breaks, tallies=tallies)


def _rules_of(units: Sequence[UnitEntry], rules: RaidRules) -> list[str]:
    words = {meaning_of(keyword, rules) for unit in units for keyword in unit.keywords}
    slots = {rules.equipment[id].slot for unit in units for id in unit.equipment}
    bearing = {
        "casualties": True,
        "damage": True,
        "cohesion": True,
        "lead-order": general_of(units, rules) is not None,
        "morale": True,
        "shoot": "ranged" in slots,
        "skirmishers": "ranged" in slots or SKIRMISHERS in words,
        "titles": any(_title_of(unit, rules) for unit in units),
    }
    bearing |= {n: True for unit in units for each in EXTRAS(rules, unit) for n in each.rules}
    return [name for name, bears in bearing.items() if bears]


def _orders(clerk: RuleText, rules: RaidRules) -> Grid:
    classes: dict[str, list[Words]] = {}
    for id, order in rules.orders.items():
        name = Span(order.name, clerk.value(f"orders.{id}.kind").origin)
        cost = clerk.value(f"orders.{id}.cost", " (costs {})") if order.cost > 1 else ""
        classes.setdefault(capitalised(order.kind), []).append([name, cost])
    rows = [[kind, parted(orders)] for kind, orders in classes.items()]
    engaged = (
        Span(order.name, clerk.value(f"orders.{id}.engaged").origin)
        for id, order in rules.orders.items()
        if order.engaged != "never"
    )
    return Grid(["Class", "Orders"], [*rows, ["If engaged", parted(engaged)]], (0, 1))


def reference(clerk: RuleText, rules: RaidRules) -> Iterator[Section]:
    rule = clerk.rule
    yield Section(
        "A turn",
        [
            *map(rule, ("initiative", "cards", "card-deck", "command-duel", "offering")),
            *map(rule, ("activation", "order-roll")),
            _orders(clerk, rules),
            *map(rule, ("multiple-orders", "lead-order", "strengthen", "shelter", "interact")),
            *map(rule, ("maintenance", "game-end")),
        ],
    )
    yield Section("Moving", list(map(rule, ("cohesion", "move", "run", "terrain"))))
    yield Section(
        "Fighting",
        [
            *map(rule, ("charge", "react", "contact", "attack-roll", "wound-roll", "naturals")),
            rule("melee", house=[0]),
            *map(rule, ("casualties", "damage", "push", "disengage", "challenge")),
        ],
    )
    yield Section("Shooting", [rule("shoot"), clerk.listed("Shooting", "To hit", _TO_HIT)])
    yield Section(
        "Troops",
        [clerk.table("profiles", "", None, **_PROFILE), *_equipment(clerk, rules, rules.equipment)],
    )
    yield Section("Honour", list(map(rule, ("honour-roll", "morale", "flee", "regroup"))))
    yield Section(
        "Heights and fire",
        [
            *map(rule, ("fall", "leap")),
            rule("ignite", house=[0]),
            *map(rule, ("fire", "burn-down", "structure", "enter-fire")),
        ],
    )


def mission(clerk: RuleText, rules: RaidRules, scenario: Scenario) -> Iterator[Section]:
    turns = Span(str(scenario.turns), strong=True) if scenario.turns else clerk.filled("{turns}")
    edges = [f"{side.name}, {side.edge}" for side in scenario.sides.values() if side.edge]
    setting = parted(
        [["It lasts ", turns, " turns."], f"Edges: {'; '.join(edges)}." if edges else ""], " "
    )
    aims = list(_objectives(clerk, scenario)) or [clerk.rule("default-missions")]
    yield Section("Objectives", [*aims, Paragraph("The game", setting)])
    yield Section("Characters", list(_characters(clerk, rules, scenario)))
    kinds = {piece.kind for piece in scenario.layout.pieces} if scenario.layout else set()
    burning = any(objective.kind == BURN for objective in scenario.objectives)
    bearing = {
        "deploy": not edges,
        "night": scenario.night,
        "boats": "boat" in kinds,
        "interact": bool(scenario.tokens),
        "ignite": burning,
        "burn-down": burning,
        "structure": burning,
        "scenario": True,
    }
    quoted = [clerk.rule(name) for name, bears in bearing.items() if bears]
    yield Section("Rules", [*quoted, _secret_missions(clerk, rules), clerk.rule("victory")])


def _secret_missions(clerk: RuleText, rules: RaidRules) -> Grid:
    origin = clerk.value("mission-reach").origin
    missions = groupby(
        FACES, lambda face: mission_of(RaidSide(id="", force="", points=0, mission=face), rules)
    )
    rows: list[list[Words]] = [
        [listing(faces, "or"), Span(str(mission), origin)] for mission, faces in missions
    ]
    return Grid(["D6", "Secret mission"], rows, (0, 1))


def _objectives(clerk: RuleText, scenario: Scenario) -> Iterator[Paragraph]:
    for objective in scenario.objectives:
        worth = (
            clerk.filled("{mission-points}")
            if objective.points is None
            else Span(str(objective.points), strong=True)
        )
        text = [
            f"{str(objective.text).rstrip('.')}. Victory points: ",
            worth,
            f", or {objective.otherwise} to the enemy if it fails" * bool(objective.otherwise),
            "." + " The game ends with the turn in which it is done." * objective.ends,
        ]
        whose = scenario.sides[objective.side].name if objective.side else "Either side"
        yield Paragraph(whose, text)


def _characters(clerk: RuleText, rules: RaidRules, scenario: Scenario) -> Iterator[RosterEntry]:
    for id, side, _, written in scenario.characters.values():
        with about(f"character {quote(id)}"):
            unit = character(id, written, rules)
        yield _entry(clerk, rules, unit, f"with {scenario.sides[side].name}")


def cutouts(clerk: RuleText, rules: RaidRules) -> Iterator[Cutout]:
    for name, key, copies in (
        ("Widest spread of a unit", "unit-spread", 1),
        ("Lead", "lead-range", 1),
        ("Skirmishers' cohesion", "skirmisher-cohesion", 2),
        ("Cohesion", "cohesion", 2),
        ("Push", "push-distance", 1),
        ("Reach of a fire", "fire-reach", 1),
        ("Each die of a fall", "fall-per-die", 1),
    ):
        yield from [gauge(name, getattr(rules, key.replace("-", "_")), clerk.value(key))] * copies
    yield from counters(16, "Used", "grey")
    yield from counters(14, "Wound", "red", "1")
    yield from counters(6, "Wounds", "red", "2")
    yield from counters(10, "Stun", "amber")
    yield from counters(4, "Fleeing", "red")
    for name in ("Shelter", "Strengthen", "Unloaded"):
        yield from counters(3, name, "blue")
    yield from counters(6, "Fire", "amber")
    yield from counters(4, "Objective", "green")
    yield from counters(1, "Initiative", "green")


PAPERWORK = Paperwork(
    unit=CM,
    roster=roster,
    reference=reference,
    mission=mission,
    cutouts=cutouts,
    zone_depth=lambda rules: rules.zone_depth,
)
