"""Finding a rule by its id, and the rules in force for a request."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from warumpire.errors import about
from warumpire.files import Source
from warumpire.messages import _, stock_text
from warumpire.plugins.game import Game
from warumpire.plugins.installed import GAMES, OnFirstUse, installed
from warumpire.rulings import Declaration
from warumpire.rulings.facts import is_blank
from warumpire.rulings.house import House
from warumpire.rulings.origins import Origin
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Book
from warumpire.words import fold, known_word, misread, nearest, quote

MOST_HOUSES_CACHED = 128
_NO_FILE = stock_text("house rules")
RULINGS = OnFirstUse(lambda: {each.id: each for game in GAMES.values() for each in game.rulings})
FORMS = OnFirstUse(lambda: {id: game.force for id, game in GAMES.items()})


def game_of(rule_id: str) -> Game:
    return GAMES[rule_id.partition(".")[0]]


class Catalogue(NamedTuple):
    """Ours, and those that the players have written, by their ids."""

    rules: Mapping[str, Rule]
    rulings: Mapping[str, Declaration[Any, Any, Any]]
    origins: Mapping[str, Origin]


@lru_cache(MOST_HOUSES_CACHED)
def in_force(house: Book | None = None) -> Catalogue:
    """With no house rules, it has only ours. So it is with each function here."""
    rules, rulings = dict[str, Rule](), dict(RULINGS)
    for game in GAMES.values():
        for supplement in game.supplements:
            for rule, ruling in supplement.written(house) if house else ():
                rules[rule.id], rulings[rule.id] = rule, ruling
        rules |= game.rules
    return Catalogue(rules, rulings, {id: rule.origin for id, rule in rules.items()})


def all_rules(house: Book | None = None) -> Iterator[Rule]:
    return iter(in_force(house).rules.values())


def origins(house: Book | None = None) -> Mapping[str, Origin]:
    """Where each rule is from, by its id."""
    return in_force(house).origins


def rule_by_id(rule_id: str, house: Book | None = None) -> Rule:
    return in_force(house).rules[rule_id]


def find_rule(typed: object, house: Book | None = None) -> Rule:
    """A rule by its id, in any case. The game may be left off where that leaves no doubt."""
    rules = in_force(house).rules
    if not isinstance(typed, str):
        example = quote(next(iter(rules)))
        raise misread(typed, _("{typed} is not the id of a rule, such as {id}.", id=example))
    if typed in rules:
        return rules[typed]
    short = [id for id in rules if fold(id.rpartition(".")[2]) == fold(typed)]
    if len(short) == 1:
        return rules[short[0]]
    if not short and not nearest(typed, rules):
        raise misread(typed, _("{typed} is not a rule. Look for it in the list of rules."))
    return rules[known_word(typed, short or rules, _("a rule"))]


def find_ruling(typed: object, house: Book | None = None) -> Declaration[Any, Any, Any]:
    rule, rulings = find_rule(typed, house), in_force(house).rulings
    if rule.id not in rulings:
        text = _(
            "{typed} has no ruling of its own: it is applied in force checks or in other rulings. "
            "Read it with `warumpire rules {id}`."
        )
        raise misread(rule.id, text.given(id=rule.id))
    return rulings[rule.id]


def stock_house() -> House:
    return installed().stock


def open_house(house: object, over: House | None = None) -> House:
    """The rules in force, given nothing, themselves, a mapping, a file's content or a path."""
    over = over or stock_house()
    if house is None:
        return over
    if isinstance(house, House):
        return house
    if isinstance(house, Mapping):
        with about(_NO_FILE):
            return over.changed_by(house)
    source = house if isinstance(house, Source) else Source.at(house)
    with about(source.name):
        changed = over.changed_by(source.toml())
    return replace(changed, name=changed.name or source.name, warnings=tuple(source.warnings))


def house_from(raw: object, served: House) -> House:
    """The server's house rules, with any that a request brings laid over them. It is no path."""
    if is_blank(raw) or raw == {}:
        return served
    if isinstance(raw, str):
        return open_house(Source.of_text(_NO_FILE, raw), served)
    if not isinstance(raw, Source | Mapping):
        raise misread(raw, _("house: {typed} is neither TOML text nor an object."))
    return open_house(raw, served)
