"""A raiding party: what it costs, and the rules of the army list."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from warumpire.errors import UmpireError
from warumpire.forces import (
    A_UNIT,
    COST,
    NAME,
    Audit,
    ForceForm,
    Heading,
    Offer,
    Suggestion,
    notes,
    numbered,
)
from warumpire.forces.form import UNNAMED_UNIT
from warumpire.forces.report import points
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.tables import CENTIMETRES, FEW, MODIFIER, RANK, SOME, TITLE
from warumpire.lengths import Length
from warumpire.messages import Words, _, _n, joined, stock_text, terms
from warumpire.numerals import as_number
from warumpire.plugins.force_hooks import EXTRAS
from warumpire.plugins.installed import GAMES
from warumpire.rulings import YES_NO, ListOf, Text, Whole, fact, row_of
from warumpire.rulings.facts import read_record
from warumpire.words import fold, nearest, quote

SKIRMISHERS = stock_text("skirmishers")
_MISSPELT = 0.8  # how like a known keyword another must be, to be taken for a slip
_OWN = "In place of its profile's."
_ALONE = {
    "hero": _n(
        "{unit} has {n} figure, but a hero stands alone.",
        "{unit} has {n} figures, but a hero stands alone.",
    ),
    "creature": _n(
        "{unit} has {n} figure, but a creature stands alone.",
        "{unit} has {n} figures, but a creature stands alone.",
    ),
}
_OWN_VALUES = {
    "wounds": _("Wounds {value}"),
    "attack": _("Attack {value}"),
    "initiative": _("Initiative {value}"),
    "honour": _("Honour {value}"),
    "move": _("Move {value}"),
}
CHARACTERS_KEYS = terms(
    "rank", "figures", "equipment", "keywords", "title", "book_wounds", "wounds", "attack",
    "initiative", "honour", "move", "pioneer",
)  # fmt: skip
"""The scenario editor labels a character's fields by them."""
_RANK = ("type", "unit type", "troop type", "profile", "class", "tipo", "rango", "typ", "rang")
_EQUIPMENT = ("weapon", "weapons", "gear", "wargear", "armas", "equipo", "waffen", "ausrüstung")
_KEYWORDS = ("special", "special rules", "traits", "abilities", "reglas especiales", "sonderregeln")


@dataclass(frozen=True, kw_only=True)
class UnitEntry:
    name: str = fact(NAME, "Name", "")
    rank: str = fact(RANK, "Troop profile", also=_RANK)
    figures: int = fact(Whole(0, 500), "Figures", 1)
    cost: Fraction | None = fact(
        COST, "Rulebook price", None, help="Of one figure, equipped. It replaces ours."
    )
    equipment: tuple[str, ...] = fact(
        ListOf(row_of("raid.equipment")),
        "Equipment",
        (),
        help="What each figure carries.",
        also=_EQUIPMENT,
    )
    keywords: tuple[str, ...] = fact(
        ListOf(Text(60)), "Keywords", (), help="Skirmishers, a title, or reminders.", also=_KEYWORDS
    )
    title: str | None = fact(TITLE, "Title", None, also=("título", "titel"))
    general: bool = fact(YES_NO, "General", False, help="The first hero is, if none is named.")
    book_wounds: int | None = fact(
        Whole(1, 40),
        "Rulebook Wounds",
        None,
        help="In place of its profile's. Raid's extra one is added.",
    )
    wounds: int | None = fact(
        SOME, "Wounds in Raid", None, help="Or give this, with the extra one counted in."
    )
    attack: int | None = fact(FEW, "Attack", None, help=_OWN, also=("attacks", "ataque", "angriff"))
    initiative: int | None = fact(
        MODIFIER, "Initiative", None, help=_OWN, also=("init", "iniciativa")
    )
    honour: int | None = fact(FEW, "Honour", None, help=_OWN, also=("ehre",))
    move: Length | None = fact(
        CENTIMETRES, "Move", None, help=_OWN, also=("movement", "movimiento", "bewegung")
    )
    notes: str = notes()


def named(entries: Sequence[UnitEntry]) -> list[UnitEntry]:
    return [
        replace(unit, name=unit.name or numbered(UNNAMED_UNIT, n))
        for n, unit in enumerate(entries, 1)
    ]


def _heroes(units: Sequence[UnitEntry], rules: RaidRules) -> list[UnitEntry]:
    return [unit for unit in units if rules.profiles[unit.rank].counts_as == "hero"]


def character(id: str, written: Mapping[str, object], rules: RaidRules) -> UnitEntry:
    """A scenario's own unit, which has the facts that supplements add, as a force's would."""
    facts: type[UnitEntry] = GAMES[rules.game].force.entry
    unit = read_record(facts, {"name": id, **written}, rules.reader)
    _check_wounds(unit, rules)
    return unit


def general_of(units: Sequence[UnitEntry], rules: RaidRules) -> UnitEntry | None:
    heroes = _heroes(units, rules)
    return next((unit for unit in heroes if unit.general), heroes[0] if heroes else None)


def price_of(unit: UnitEntry, rules: RaidRules) -> Fraction:
    """Of one figure."""
    if unit.cost is not None:
        return unit.cost
    return rules.profiles[unit.rank].points + sum(
        rules.equipment[id].points for id in unit.equipment
    )


def wounds_of(unit: UnitEntry, rules: RaidRules) -> int:
    return rules.wounds_of(unit.rank, unit.wounds, unit.book_wounds)


def meaning_of(keyword: str, rules: RaidRules) -> str | None:
    """A title, or skirmishers. Any other keyword is only a reminder."""
    known = {fold(word): word for word in (SKIRMISHERS, *rules.titles)}
    return known.get(fold(keyword)) or (SKIRMISHERS if f"{fold(keyword)}s" == SKIRMISHERS else None)


def check_force(
    audit: Audit, force: Heading, entries: Sequence[UnitEntry], rules: RaidRules
) -> None:
    units = named(entries)
    heroes, general = _heroes(units, rules), general_of(units, rules)
    on_warriors = Fraction()
    for unit in audit.each(units):
        _check_wounds(unit, rules)
        cost = _charge(audit, unit, unit is general, rules)
        if rules.profiles[unit.rank].counts_as == "warrior":
            on_warriors += cost
        _check_size(audit, unit, rules)
        _check_equipment(audit, unit, rules)
        _check_keywords(audit, unit, rules)
    _check_points(audit, force.points, on_warriors, rules)
    _check_heroes(audit, units, heroes, rules)


def _charge(audit: Audit, unit: UnitEntry, is_general: bool, rules: RaidRules) -> Fraction:
    profile, items = rules.profiles[unit.rank], [rules.equipment[id] for id in unit.equipment]
    each = price_of(unit, rules)
    own = {text: getattr(unit, name) for name, text in _OWN_VALUES.items()}
    details: list[Words] = [
        _("{n} × {rank:lower} at {price:g}", n=unit.figures, rank=profile.name, price=float(each)),
        *[_("general")] * is_general,
        _lower(rules.titles[unit.title].name) if unit.title else "",
        *[_lower(item.name) for item in items],
        *unit.keywords,
        *[text.given(value=value) for text, value in own.items() if value is not None],
    ]
    if unit.book_wounds and not unit.wounds:
        details.append(
            _("Wounds {n} + {extra} for Raid", n=unit.book_wounds, extra=rules.extra_wounds)
        )
    extras = list(EXTRAS(rules, unit))
    cost = sum((extra.cost for extra in extras), unit.figures * each)
    audit.charge(
        unit.name,
        joined([*details, *(extra.detail for extra in extras)], ", "),
        cost,
        *_attacks(unit, rules.unnoted()),
        *(ruling for extra in extras for ruling in extra.rulings),
    )
    return cost


def _lower(name: str) -> Words:
    return _("{name:lower}", name=name)


def _attacks(unit: UnitEntry, rules: RaidRules) -> Iterator[Suggestion]:
    items = [rules.equipment[id] for id in unit.equipment]
    weapons = {item.slot: item.id for item in items}
    extra_dice = 0 if unit.attack is None else unit.attack - rules.profiles[unit.rank].attack
    troops = {"rank": unit.rank, "extra_dice": extra_dice}
    fighters = troops | {
        "in_contact": unit.figures,
        "weapon": weapons.get("melee"),
        "armour": sum(item.armour for item in items),
        "toughness": unit.wounds or (unit.book_wounds and wounds_of(unit, rules)),
        "honour": unit.honour,
    }
    yield "raid.melee", {f"attacker_{name}": value for name, value in fighters.items()}
    if "ranged" in weapons:
        yield "raid.shoot", troops | {"figures": unit.figures, "weapon": weapons["ranged"]}


def _check_wounds(unit: UnitEntry, rules: RaidRules) -> None:
    if why := rules.wounds_at_odds(unit.wounds, unit.book_wounds):
        raise UmpireError(joined([unit.name, why], ": "))


def _check_size(audit: Audit, unit: UnitEntry, rules: RaidRules) -> None:
    kind = rules.profiles[unit.rank].counts_as
    least, most = rules.least_figures, rules.most_figures
    if kind in _ALONE:
        if unit.figures != 1:
            audit.fault(
                "raid.unit-size",
                _ALONE[kind].given(unit=unit.name, n=unit.figures),
                _("Make each one a unit of 1."),
            )
    elif not least <= unit.figures <= most:
        audit.fault(
            "raid.unit-size",
            _n(
                "{unit} has {n} figure, and a unit starts with {least} to {most}.",
                "{unit} has {n} figures, and a unit starts with {least} to {most}.",
                unit.figures,
                unit=unit.name,
                least=least,
                most=most,
            ),
            _("Add {n}.", n=least - unit.figures)
            if unit.figures < least
            else _("Drop {n}, or split it.", n=unit.figures - most),
        )


def _check_equipment(audit: Audit, unit: UnitEntry, rules: RaidRules) -> None:
    if len(unit.equipment) < 2:
        return
    slots = defaultdict(list)
    for item in (rules.equipment[id] for id in unit.equipment):
        slots[item.id if item.slot == "other" else item.slot].append(item.name)
    for items in slots.values():
        if len(items) > 1:
            audit.fault(
                "raid.equipment",
                _(
                    "{unit} has {items:lower}, and a figure may carry only one of them.",
                    unit=unit.name,
                    items=_("{items}", items=items),
                ),
                _("Keep one."),
                bar=_("Not with the {item:lower}.", item=items[0]),
            )


def _check_keywords(audit: Audit, unit: UnitEntry, rules: RaidRules) -> None:
    titles = {unit.title} - {None}
    for keyword in unit.keywords:
        if word := meaning_of(keyword, rules):
            titles |= {word} - {SKIRMISHERS}
        elif guess := nearest(keyword, (SKIRMISHERS, *rules.titles), _MISSPELT):
            raise UmpireError(
                _(
                    "{name}: keywords: {keyword} is not known. Did you mean {guess}? If not, "
                    "put it in the unit's notes.",
                    name=unit.name,
                    keyword=quote(keyword),
                    guess=quote(guess),
                )
            )
        else:
            audit.warnings.append(
                _(
                    "{name}: {keyword} is kept only as a reminder.",
                    name=unit.name,
                    keyword=quote(keyword),
                )
            )
    if len(titles) > 1:
        audit.fault(
            "raid.army",
            _(
                "{unit} has the titles {titles}, and may have one.",
                unit=unit.name,
                titles=[_lower(rules.titles[id].name) for id in sorted(map(str, titles))],
            ),
            _("Keep one."),
        )


def _check_points(
    audit: Audit, limit: Fraction | None, on_warriors: Fraction, rules: RaidRules
) -> None:
    least, most = rules.least_points, rules.most_points
    if limit is None:
        raise UmpireError(
            _(
                "points: missing. A Raid force needs its agreed limit, {least} to {most}. "
                "Give it as the points limit, or as a key or a column of the file.",
                least=least,
                most=most,
            )
        )
    if not rules.least_points <= limit <= rules.most_points:
        audit.fault(
            "raid.points",
            _(
                "The agreed limit is {limit}, and Raid is played at {least} to {most}.",
                limit=points(limit),
                least=least,
                most=most,
            ),
            _("Agree a limit in that range."),
        )
    audit.hold_to(limit, "raid.points")
    needed = limit * rules.warrior_percent / 100
    if on_warriors < needed:
        audit.lack(
            "raid.warriors",
            _(
                "Warriors take {points}, and must take {share}% of the limit, which is {needed}.",
                points=points(on_warriors),
                share=as_number(rules.warrior_percent),
                needed=as_number(needed),
            ),
            _("Spend at least {n} more on warriors.", n=as_number(needed - on_warriors)),
        )


def _check_heroes(
    audit: Audit, units: Sequence[UnitEntry], heroes: Sequence[UnitEntry], rules: RaidRules
) -> None:
    number = sum(hero.figures for hero in heroes)
    if number > rules.hero_limit:
        audit.fault(
            "raid.heroes",
            _n(
                "The force has {n} hero, and may have {most}.",
                "The force has {n} heroes, and may have {most}.",
                number,
                most=rules.hero_limit,
            ),
            _("Drop {n}.", n=number - rules.hero_limit),
            bar=_n("A force may have {n} hero.", "A force may have {n} heroes.", rules.hero_limit),
        )
    if not heroes:
        audit.lack("raid.army", _("The force has no hero to be its general."), _("Add a hero."))
    generals = [unit for unit in units if unit.general]
    if len(generals) > 1:
        names = [unit.name for unit in generals]
        audit.fault(
            "raid.army", _("{names} are each named general.", names=names), _("Name only one.")
        )
    for unit in generals:
        if unit not in heroes:
            audit.fault(
                "raid.army",
                _("{name} is no hero, so cannot be general.", name=unit.name),
                _("Name a hero."),
            )


def offers(rules: RaidRules) -> Iterator[Offer]:
    for profile in rules.profiles.values():
        figures = 1 if profile.counts_as in _ALONE else rules.least_figures
        label = profile.name if figures == 1 else _("{n} × {name}", n=figures, name=profile.name)
        yield Offer(label, {"rank": profile.id, "figures": figures})


def is_alone(unit: UnitEntry, rules: RaidRules) -> bool:
    return rules.profiles[unit.rank].counts_as in _ALONE


def matters(unit: UnitEntry, rules: RaidRules) -> list[str]:
    kind = rules.profiles[unit.rank].counts_as
    if is_alone(unit, rules):
        return ["name", "equipment", "title", *["general"] * (kind == "hero"), "cost"]
    return ["name", "figures", "equipment", "title", "cost"]


def blank(rules: RaidRules) -> dict[str, object]:
    return {"points": rules.least_points}


SAMPLES = terms(
    "daimyos-host", "demon-cult", "iron-boars", "mountain-bandits", "night-herons", "restless-dead",
    "shadow-clan", "temple-monks", "village-militia", "wako-pirates",
)  # fmt: skip
"""The names of the files in data/forces, by which buttons offer them."""
FORM = ForceForm(Heading, "unit", UnitEntry, check_force, offers, matters, blank, called=A_UNIT)
