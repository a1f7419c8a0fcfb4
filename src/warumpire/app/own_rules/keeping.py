"""Putting one own rule into a set of house rules, or taking it out, and leaving the rest."""

import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

import tomli_w

from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.errors import NotFound, UmpireError
from warumpire.files import Source
from warumpire.languages import say
from warumpire.messages import _
from warumpire.own_rules.book import TABLE, OwnBook
from warumpire.own_rules.model import OwnRule
from warumpire.own_rules.supplement import OwnSupplement
from warumpire.plugins.installed import GAMES
from warumpire.rulings.changes import HOUSE_FORMAT, row_id
from warumpire.rulings.house import House
from warumpire.words import quote

Written = Mapping[str, Mapping[str, Any] | None]
"""Rows of a house-rules file, by their rules' ids. None takes a rule out."""


def supplements() -> dict[str, OwnSupplement]:
    """By the games that take own rules."""
    every = ((id, each) for id, game in GAMES.items() for each in game.supplements)
    return {id: each for id, each in every if isinstance(each, OwnSupplement)}


def book_of(game: str) -> OwnBook:
    if game not in supplements():
        raise NotFound(_("{typed} is not a game that takes rules of your own.", typed=quote(game)))
    return supplements()[game].book


def own_rules(house: House) -> dict[str, OwnRule]:
    books = (each.book for each in supplements().values())
    return {id: rule for book in books for id, rule in book.rules(house).items()}


@cache
def examples() -> dict[str, OwnRule]:
    files = (path for each in supplements().values() for path in each.example_files())
    return {id: rule for path in files for id, rule in own_rules(open_house(path)).items()}


def found_in(rules: Mapping[str, OwnRule], id: str) -> OwnRule:
    if id not in rules:
        raise NotFound(_("{typed} is not one of your own rules.", typed=quote(id)))
    return rules[id]


def id_for(game: str, name: str) -> str:
    """Nothing, if the name has no letter or digit, or is too long."""
    try:
        row = row_id(unicodedata.normalize("NFC", name))
    except UmpireError:
        return ""
    return row and f"{game}.{TABLE}.{row}"


def document_of(rule: OwnRule) -> dict[str, Any]:
    return book_of(rule.game).document(rule)


def in_own_words(example: OwnRule) -> OwnRule:
    """Its texts become the player's, so they start out in the player's language."""
    rolls = tuple(
        roll._replace(
            purpose=say(roll.purpose),
            results=tuple(line._replace(text=say(line.text)) for line in roll.results),
        )
        for roll in example.rolls
    )
    return replace(example, name=say(example.name), about=say(example.about), rolls=rolls)


def with_rules(house: House, written: Written) -> House:
    """Each takes the place of any with its id. A game that is given one plays with them."""
    switches = {supplements()[id.partition(".")[0]].switch for id in written if written[id]}
    rest = {
        key: raw
        for key, raw in house.beyond(stock_house()).items()
        if key.rpartition(".")[0] not in written and key not in switches
    }
    return stock_house().changed_by(rest | {id: row for id, row in written.items() if row})


def as_file(rule: OwnRule) -> str:
    return tomli_w.dumps(
        {"format": HOUSE_FORMAT, rule.game: {TABLE: {rule.row: document_of(rule)}}}
    )


def rules_in(source: Source) -> Written:
    """Whatever else the file changes is left out."""
    if rules := own_rules(open_house(source)):
        return {id: document_of(rule) for id, rule in rules.items()}
    raise UmpireError(_("{file} has no rule of your own in it.", file=source.name))
