"""What is printed for Kensei: Raid."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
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
from warumpire.games.raid.sequence.raid_order import order_called
from warumpire.games.raid.sequence.victory import mission_of
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import RaidSide
from warumpire.lengths import CM
from warumpire.messages import (
    Words,
    _,
    _p,
    capital,
    joined,
    term,
)
from warumpire.paper import (
    Cutout,
    Grid,
    Marked,
    Paperwork,
    Paragraph,
    RosterEntry,
    RuleText,
    Section,
    Span,
    TickBoxes,
    aim,
    counters,
    gauge,
    parted,
    with_marks,
)
from warumpire.plugins.force_hooks import EXTRAS
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import BURN
from warumpire.words import quote

_PROFILE = {
    "attack": _p("profile", "Attack"),
    "initiative": _p("profile", "Init."),
    "honour": _p("profile", "Honour"),
    "wounds": _p("profile", "Wounds"),
    "move": _p("profile", "Move"),
}
_TO_HIT: dict[Words, Words] = {
    _("At mid or long range"): "{skirmisher-modifier}",
    _("At long range, as well"): "{long-range-modifier}",
    _("At a unit in cover"): "{cover-modifier}",
    _("At a sheltered unit"): "{shelter-modifier}",
    _("With Hold and Shoot"): "{hold-and-shoot-modifier}",
}
_ITEM_EFFECTS = {
    "ranges": _("ranges {value}"),
    "to-wound": _("to wound: {value}"),
    "dice-if-charged": _("extra dice when charged: {value}"),
    "armour": _("enemy rolls to wound at -{value}"),
    "move": _("Move {value}"),
    "reloads": _("must be reloaded"),
}


def _title_of(unit: UnitEntry, rules: RaidRules) -> str | None:
    words = (meaning_of(keyword, rules) for keyword in unit.keywords)
    return unit.title or next((word for word in words if word in rules.titles), None)


def _entry(
    clerk: RuleText, rules: RaidRules, unit: UnitEntry, role: Words, price: Marked = ""
) -> RosterEntry:
    items = [rules.equipment[id] for id in unit.equipment]
    profile, title = rules.profiles[unit.rank], _title_of(unit, rules)

    def attribute(name: str) -> Marked:
        if name == "wounds":
            return _wounds(clerk, rules, unit)
        if (own := getattr(unit, name)) is not None:
            return str(own)
        mounts = (f"equipment.{item.id}.move" for item in items if name == "move" and item.move)
        return clerk.value(next(mounts, f"profiles.{unit.rank}.{name}"))

    stuns = (title and rules.titles[title].stuns_per_wound) or rules.stuns_per_wound
    extras = list(EXTRAS(rules, unit))
    words = [
        _("{n} × {name:lower}", n=unit.figures, name=profile.name),
        role,
        term(unit.title) if unit.title else "",
        *(_("{name:lower}", name=item.name) for item in items),
        *unit.keywords,
        *(extra.detail for extra in extras),
    ]
    return RosterEntry(
        unit.name,
        parted(words),
        [(label, attribute(name)) for name, label in _PROFILE.items()],
        [
            TickBoxes.of(_("Wounds, figure by figure"), wounds_of(unit, rules), unit.figures),
            TickBoxes.of(_p("boxes to tick", "Stun"), stuns),
            *(TickBoxes.of(_p("boxes to tick", "Fired"), 1) for item in items if item.reloads),
            *(TickBoxes.of(*extra.uses) for extra in extras if extra.uses),
        ],
        price,
        unit.notes,
    )


def _wounds(clerk: RuleText, rules: RaidRules, unit: UnitEntry) -> Marked:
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
    rows: list[list[Marked]] = []
    for item in (rules.equipment[id] for id in dict.fromkeys(ids)):
        effects = [
            clerk.value(f"equipment.{item.id}.{column}", wording)
            for column, wording in _ITEM_EFFECTS.items()
            if getattr(item, column.replace("-", "_"))
        ]
        if effects:
            rows.append([item.name, parted(effects, "; ")])
    return [Grid([_p("heading", "Equipment"), _("What it does")], rows, (0, 1))] if rows else []


def roster(clerk: RuleText, rules: RaidRules, force: Force, report: Report) -> Iterator[Section]:
    units = named(force.entries)
    general = general_of(units, rules)
    yield Section(
        _p("heading", "Units"),
        [
            _entry(
                clerk,
                rules,
                unit,
                _("general") if unit is general else "",
                _price(clerk, unit, line),
            )
            for unit, line in zip(units, report.lines, strict=True)
        ],
    )
    yield Section(_p("heading", "The game"), [_turns(clerk, rules)])
    yield Section(
        _("Rules for this force"),
        [
            *_equipment(clerk, rules, (id for unit in units for id in unit.equipment)),
            *map(clerk.rule, _rules_of(units, rules)),
        ],
    )


def _turns(clerk: RuleText, rules: RaidRules) -> RosterEntry:
    breaks = clerk.filled(_("A side breaks at {breaking-percent}% of its units lost"))
    tallies = [
        TickBoxes.of(_p("heading", "Turn"), rules.turns, numbered=True),
        TickBoxes(_p("heading", "Victory points"), []),
    ]
    return RosterEntry(_("Turns and score"), breaks, tallies=tallies)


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


def _profiles(clerk: RuleText, rules: RaidRules) -> Grid:
    """Most give the rulebook's Wounds, from which Raid's are worked out."""
    grid, place = clerk.table("profiles", "", None, **_PROFILE), 1 + list(_PROFILE).index("wounds")
    rows = [list(row) for row in grid.rows]
    for row, (id, profile) in zip(rows, rules.profiles.items(), strict=True):
        if not profile.wounds:
            parts = clerk.value(f"profiles.{id}.book-wounds"), clerk.value("extra-wounds")
            origins = (each.origin for each in parts if each.origin and not each.origin.official)
            row[place] = Span(str(rules.wounds_of(id)), next(origins, parts[0].origin))
    return replace(grid, rows=rows)


def _orders(clerk: RuleText, rules: RaidRules) -> Grid:
    classes: dict[Words, list[Marked]] = {}
    for id, order in rules.orders.items():
        name = Span(order_called(order.name), clerk.value(f"orders.{id}.kind").origin)
        cost = clerk.value(f"orders.{id}.cost", _("(costs {value})")) if order.cost > 1 else ""
        classes.setdefault(capital(term(order.kind)), []).append(parted([name, cost], " "))
    rows: list[list[Marked]] = [[kind, parted(orders)] for kind, orders in classes.items()]
    engaged = (
        Span(order_called(order.name), clerk.value(f"orders.{id}.engaged").origin)
        for id, order in rules.orders.items()
        if order.engaged != "never"
    )
    return Grid(
        [_p("heading", "Class"), _p("heading", "Orders")],
        [*rows, [_("If engaged"), parted(engaged)]],
        (0, 1),
    )


def reference(clerk: RuleText, rules: RaidRules) -> Iterator[Section]:
    rule = clerk.rule
    yield Section(
        _p("heading", "A turn"),
        [
            *map(rule, ("initiative", "cards", "card-deck", "command-duel", "offering")),
            *map(rule, ("activation", "order-roll")),
            _orders(clerk, rules),
            *map(rule, ("multiple-orders", "lead-order", "strengthen", "shelter", "interact")),
            *map(rule, ("maintenance", "game-end")),
        ],
    )
    yield Section(_p("heading", "Moving"), list(map(rule, ("cohesion", "move", "run", "terrain"))))
    yield Section(
        _p("heading", "Fighting"),
        [
            *map(rule, ("charge", "react", "contact", "attack-roll", "wound-roll", "naturals")),
            rule("melee", house=[0]),
            *map(rule, ("casualties", "damage", "push", "disengage", "challenge")),
        ],
    )
    shooting = _p("heading", "Shooting")
    yield Section(
        shooting, [rule("shoot"), clerk.listed(shooting, _p("heading", "To hit"), _TO_HIT)]
    )
    yield Section(
        _p("heading", "Troops"),
        [_profiles(clerk, rules), *_equipment(clerk, rules, rules.equipment)],
    )
    yield Section(
        _p("heading", "Honour"), list(map(rule, ("honour-roll", "morale", "flee", "regroup")))
    )
    yield Section(
        _("Heights and fire"),
        [
            *map(rule, ("fall", "leap")),
            rule("ignite", house=[0]),
            *map(rule, ("fire", "burn-down", "structure", "enter-fire")),
        ],
    )


def mission(clerk: RuleText, rules: RaidRules, scenario: Scenario) -> Iterator[Section]:
    turns = Span(str(scenario.turns), strong=True) if scenario.turns else clerk.filled("{turns}")
    edges = [joined([s.name, term(s.edge)], ", ") for s in scenario.sides.values() if s.edge]
    lasts = with_marks(_("It lasts {turns} turns."), turns=turns)
    setting = parted([lasts, _("Edges: {edges:; }.", edges=edges) if edges else ""], " ")
    aims = list(_objectives(clerk, scenario)) or [clerk.rule("default-missions")]
    yield Section(
        _p("heading", "Objectives"), [*aims, Paragraph(_p("heading", "The game"), setting)]
    )
    yield Section(_p("heading", "Characters"), list(_characters(clerk, rules, scenario)))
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
    yield Section(
        _p("heading", "Rules"), [*quoted, _secret_missions(clerk, rules), clerk.rule("victory")]
    )


def _secret_missions(clerk: RuleText, rules: RaidRules) -> Grid:
    origin = clerk.value("mission-reach").origin
    missions = groupby(
        FACES, lambda face: mission_of(RaidSide(id="", force="", points=0, mission=face), rules)
    )
    rows: list[list[Marked]] = [
        [_("{faces:or}", faces=list(faces)), Span(mission, origin)] for mission, faces in missions
    ]
    return Grid(["D6", _("Secret mission")], rows, (0, 1))


def _objectives(clerk: RuleText, scenario: Scenario) -> Iterator[Paragraph]:
    for objective in scenario.objectives:
        worth = (
            clerk.filled("{mission-points}")
            if objective.points is None
            else Span(str(objective.points), strong=True)
        )
        ends = _("The game ends with the turn in which it is done.") if objective.ends else ""
        yield aim(scenario, objective, worth, ends)


def _characters(clerk: RuleText, rules: RaidRules, scenario: Scenario) -> Iterator[RosterEntry]:
    for id, side, _at, written in scenario.characters.values():
        with about(_("character {id}", id=quote(id))):
            unit = character(id, written, rules)
        yield _entry(clerk, rules, unit, _("with {side}", side=scenario.sides[side].name))


def cutouts(clerk: RuleText, rules: RaidRules) -> Iterator[Cutout]:
    for name, key, copies in (
        (_("Widest spread of a unit"), "unit-spread", 1),
        (_p("gauge", "Lead"), "lead-range", 1),
        (_("Skirmishers' cohesion"), "skirmisher-cohesion", 2),
        (_p("gauge", "Cohesion"), "cohesion", 2),
        (_p("gauge", "Push"), "push-distance", 1),
        (_("Reach of a fire"), "fire-reach", 1),
        (_("Each die of a fall"), "fall-per-die", 1),
    ):
        yield from [gauge(name, getattr(rules, key.replace("-", "_")), clerk.value(key))] * copies
    yield from counters(16, _p("counter", "Used"), "grey")
    yield from counters(14, _p("counter", "Wound"), "red", "1")
    yield from counters(6, _p("counter", "Wounds"), "red", "2")
    yield from counters(10, _p("counter", "Stun"), "amber")
    yield from counters(4, _p("counter", "Fleeing"), "red")
    for name in (_p("counter", "Shelter"), _p("counter", "Strengthen"), _p("counter", "Unloaded")):
        yield from counters(3, name, "blue")
    yield from counters(6, _p("counter", "Fire"), "amber")
    yield from counters(4, _p("counter", "Objective"), "green")
    yield from counters(1, _p("counter", "Initiative"), "green")


PAPERWORK = Paperwork(
    unit=CM,
    roster=roster,
    reference=reference,
    mission=mission,
    cutouts=cutouts,
    zone_depth=lambda rules: rules.zone_depth,
)
