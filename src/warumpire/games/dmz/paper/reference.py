"""DMZ's quick reference, and how its scenarios are set up and won."""

from collections.abc import Iterable, Iterator

from warumpire.dice import FACES
from warumpire.games.dmz.muster import short_name
from warumpire.games.dmz.reinforcements import not_before
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.tables import Weapon
from warumpire.messages import (
    Words,
    _,
    _n,
    _p,
    term,
)
from warumpire.paper import Grid, Marked, Paragraph, RuleText, Section, aim, parted, with_marks
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import SEARCH
from warumpire.scenario.parts import parts_of

_CLOSE_DICE: dict[Words, Words] = {
    _("Each man"): "{combat-dice}",
    _("Each initiative of a leader"): "{dice-per-initiative}",
    _("Each level of quality over the enemy"): "{dice-per-quality}",
    _("Each assault rifle or SMG"): "{dice-per-assault-rifle}",
    _("Aggressive men"): _("1 per {aggressive-per-die}"),
    _p("heading", "Shock"): _("-1 per {shock-per-combat-die}"),
    _("Defending: each movement die"): "{dice-per-movement-die}",
    _("Defending: each light gun"): "{dice-per-light-gun}",
    _("Defending: each tripod gun"): "{dice-per-tripod-gun}",
}
_WEAPON_NOTES = {
    "far-dice": _("{value} past close"),
    "one-man-dice": _("{value} with one man"),
    "enclosed-dice": _("{value} if enclosed"),
    "shortest": _("from {value}"),
    "longest": _("to {value}"),
    "rerolls-ones": _("rerolls 1s"),
    "cover": _("cover {value}"),
    "doubles-shock": _("doubles shock"),
    "mortar": _("close if it sees"),
    "hits-on": _("hits on {value}"),
    "piercing": _("pierces {value}"),
}


def weapons(clerk: RuleText, rules: DmzRules, ids: Iterable[str]) -> Grid:
    def notes(weapon: Weapon) -> Marked:
        return parted(
            clerk.value(key, wording)
            for column, wording in _WEAPON_NOTES.items()
            if clerk.cell(key := f"weapons.{weapon.id}.{column}")
            if getattr(weapon, column.replace("-", "_"))
        )

    rows: list[list[Marked]] = [
        [
            short_name(weapon.id, rules),
            clerk.value(f"weapons.{weapon.id}.dice"),
            clerk.value(f"weapons.{weapon.id}.close-range"),
            notes(weapon),
        ]
        for weapon in (rules.weapons[id] for id in dict.fromkeys(ids))
    ]
    return Grid(
        [_p("heading", "Weapon"), _p("heading", "Dice"), _p("heading", "Close"), ""],
        rows,
        (1, 0, 0, 1.35),
    )


def _close_dice(clerk: RuleText, rules: DmzRules) -> Grid:
    covers: dict[Words, Words] = {
        _("Defending in {cover:lower} cover", cover=cover.name): _(
            "1 per {n} dice", n=f"{{cover.{id}.defence-per}}"
        )
        for id, cover in rules.cover.items()
        if cover.defence_per
    }
    return clerk.listed(_p("heading", "For"), _p("heading", "Dice"), _CLOSE_DICE | covers)


def _setbacks(clerk: RuleText, rules: DmzRules) -> Grid:
    rows: list[list[Marked]] = [
        [setback.name, *clerk.faces(f"setbacks.{id}.losses")]
        for id, setback in rules.setbacks.items()
    ]
    return Grid([_("Morale lost, by a D6"), *map(str, FACES)], rows)


def reference(clerk: RuleText, rules: DmzRules) -> Iterator[Section]:
    rule = clerk.rule
    yield Section(
        _p("heading", "Command"),
        [
            rule("command-dice", more=_("A hand is {command-dice} dice.")),
            *map(rule, ("activation", "leaders", "orders", "chain-dice", "turn-end")),
        ],
    )
    qualities = {
        "deploy_range": _p("heading", "Deploys"),
        "hit_on": _p("heading", "Is hit on"),
        "extra_dice": _p("heading", "Command dice"),
    }
    yield Section(
        _("Deploying and moving"),
        [
            rule("deploy"),
            clerk.table("qualities", _p("heading", "Quality"), None, **qualities),
            *map(rule, ("ambush", "move", "overwatch")),
        ],
    )
    cover = {"shock_on": _p("heading", "Shock"), "kill_on": _p("heading", "Kill")}
    yield Section(
        _p("heading", "Shooting"),
        [
            rule("fire", house=[1, 2]),
            *map(rule, ("to-hit", "grenades", "smoke")),
            weapons(clerk, rules, rules.weapons),
            clerk.table("cover", _("A D6 for each hit, by cover"), None, **cover),
            rule("leader-hit", more=_("It reads {leader-fates}.")),
            rule("shock", house=[1]),
        ],
    )
    yield Section(
        _p("heading", "Close combat"),
        [
            rule(
                "close-combat",
                more=_("Falling back is {fall-back}, by the margin, or a run of {combat-run}."),
            ),
            rule("close-dice"),
            _close_dice(clerk, rules),
        ],
    )
    facings = parted(
        clerk.filled(
            _("{facing:lower} on {roll}", facing=facing.name, roll=f"{{facings.{id}.strikes-on}}")
        )
        for id, facing in rules.facings.items()
    )
    yield Section(
        _p("heading", "Vehicles"),
        [
            *map(rule, ("anti-tank", "vehicle-hit")),
            Paragraph(
                _("Piercing dice"), with_marks(_("They strike the {facings}."), facings=facings)
            ),
            rule("armour-save", more=_("Damage is on the vehicle's roster.")),
        ],
    )
    yield Section(
        _p("heading", "Force morale"),
        [
            _setbacks(clerk, rules),
            rule("low-morale", more=_("From morale 1 upwards, it loses {command-dice-lost}.")),
            rule("political-win"),
        ],
    )


def _aims(clerk: RuleText, scenario: Scenario) -> Iterator[Paragraph]:
    for each in scenario.objectives:
        worth = clerk.filled("{mission-points}") if each.points is None else str(each.points)
        ends = _("The game ends with the phase in which it is done.") if each.ends else ""
        caches: Words = ""
        if each.kind == SEARCH:
            caches = _n(
                "The enemy hides {n} cache among: {sites}.",
                "The enemy hides {n} caches among: {sites}.",
                each.caches,
                sites=[scenario.tokens[id].name for id in each.targets],
            )
        yield aim(scenario, each, worth, ends, caches)
    clocks = (
        (_p("the last", "turn {n}"), scenario.turns),
        (_p("the last", "phase {n}"), scenario.phases),
    )
    limits = [clock.given(n=last) for clock, last in clocks if last]
    if limits:
        yield Paragraph(_p("heading", "Time"), _("The game ends after {limits:or}.", limits=limits))


def mission(clerk: RuleText, rules: DmzRules, scenario: Scenario) -> Iterator[Section]:
    both = scenario.sides.values()
    attack, fixed = any(side.attacks for side in both), any(side.jump_offs for side in both)
    sides = [
        Paragraph(
            side.name,
            parted(
                [
                    (_("Attacks.") if side.attacks else _("Defends.")) if attack else "",
                    _("Its edge is the {edge}.", edge=term(side.edge)) if side.edge else "",
                    _("Its jump-off points are on the map.") if fixed else "",
                    _(
                        "{units}: {when:lower}.",
                        units=list(side.reinforcements),
                        when=not_before(side),
                    )
                    if side.reinforcements
                    else "",
                ],
                " ",
            )
            or _("Its edge is chosen at the table."),
        )
        for side in both
    ]
    night = (
        [Paragraph(_p("heading", "Night"), clerk.filled(_("Sight is {night-sight}.")))]
        if scenario.night
        else []
    )
    ways_to_win = map(clerk.rule, ("game-end", "political-win"))
    yield Section(
        _p("heading", "Objectives"), [*sides, *_aims(clerk, scenario), *night, *ways_to_win]
    )
    parts = {part for _where, part in parts_of(scenario)}
    kinds = [piece.kind for piece in scenario.layout.pieces] if scenario.layout else []
    bearing = {
        "missions": bool(scenario.objectives or scenario.turns or scenario.phases),
        **{part: part in parts for part in ("search", "civilians", "reinforcements")},
        "evacuation": "wounded" in parts,
        "doors": "gate" in kinds,
        "scenarios": True,
        "support-budget": attack,
        "patrol": not fixed,
        "patrol-moves": not fixed,
        "jump-off": not fixed,
        "withdraw": True,
        "sight": True,
    }
    morale = clerk.rule("morale-start", more=_("From 1 upwards, it gives {starting-morale}."))
    yield Section(
        _p("heading", "Rules"), [morale, *(clerk.rule(n) for n, bears in bearing.items() if bears)]
    )
    if present := [kind for kind in rules.terrain if kind in kinds]:
        head = {
            "cover": _p("heading", "Cover"),
            "rim": _("Behind its rim"),
            "sight": _p("heading", "Sight"),
            "going": _p("heading", "Going"),
        }
        head |= {
            "obstacle": _p("heading", "Obstacle"),
            "wheeled": _p("heading", "Wheels"),
            "tracked": _p("heading", "Tracks"),
        }
        yield Section(_p("heading", "Terrain"), [clerk.table("terrain", "", present, **head)])
