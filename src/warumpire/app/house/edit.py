"""Changing house rules a few values at a time, as a form does."""

import json
import unicodedata
from collections.abc import Mapping
from typing import Any

from warumpire.app.house.spelling import from_form
from warumpire.app.house.values import HouseRow, entry_of
from warumpire.app.rules.catalogue import stock_house
from warumpire.errors import Faults, UmpireError, fault_at
from warumpire.languages import say
from warumpire.messages import _
from warumpire.rulings.changes import row_id
from warumpire.rulings.checks import Stated
from warumpire.rulings.house import House
from warumpire.rulings.origins import Value
from warumpire.words import fold, misread, quote

NEW_NAME, NEW_LIKE = ":name", ":like"
"""After a table's key, they name the fields of a row to add."""
BOOK, PAGE = ":book", ":page"
"""After the key of a value or a row, they name its tick and its page number."""
WAS = ":was"
"""After a field's name, it names the text that the page was showing there."""


def amended(house: House, typed: Mapping[str, str], reset: str = "") -> House:
    """Each line of a refusal starts with the field that it is about, if there is one.

    `reset` is a value's key, or a row's. An added row is then removed.
    """
    document, faults = house.beyond(stock_house()), Faults()
    for key, text in typed.items():
        if key.endswith(NEW_NAME):
            with faults.noting(key):
                table = key.removesuffix(NEW_NAME)
                document |= _new_row(house, table, text, typed.get(table + NEW_LIKE, ""))
        elif not key.endswith((NEW_LIKE, WAS, BOOK, PAGE)) and text != as_typed(house, key):
            now = as_typed(house, key)
            document[key] = text if now is None else from_form(entry_of(house, key).kind, text)
            if now is not None and typed.get(key + WAS, now) != now:
                fault = _("{typed} was saved elsewhere. Save again to replace it.")
                faults.add(fault_at(key, fault.given(typed=quote(now))))
    for key in dict.fromkeys(
        name.rpartition(":")[0] for name in typed if name.endswith((BOOK, PAGE))
    ):
        tick, page = typed.get(key + BOOK), typed.get(key + PAGE)
        for value in _ticked(house, key, typed):
            stated = Stated.read(document.pop(value.key, value.stated.raw))
            is_checked = bool(page or stated.is_checked if tick is None else tick)
            now = entry_of(house, value.key).saved
            if is_checked and value.key not in typed and typed.get(value.key + WAS, now) != now:
                fault = _("{typed} was saved elsewhere. Check it again.", typed=quote(now))
                faults.add(fault_at(value.key, fault))
            stated = Stated(stated.raw, is_checked, value.page if page is None else page)
            document[value.key] = stated.write()
    kept = {key: raw for key, raw in document.items() if not f"{key}.".startswith(f"{reset}.")}
    with faults.noting():
        house = stock_house().changed_by(kept)
    faults.raise_any()
    return house


def _ticked(house: House, key: str, typed: Mapping[str, str]) -> list[Value]:
    """The values that a tick is about. A row that has been removed since has none."""
    table, _dot, id = key.rpartition(".")
    if id in house.rows.get(table, {}):
        return HouseRow.of(house, key).to_check(typed)
    return [house.values[key]] if key in house.values else []


def way_back(before: House, after: House) -> str:
    """What `undone` needs, for a page to hold: each key that differs, with both its values."""
    old, new = before.beyond(stock_house()), after.beyond(stock_house())
    pairs = {key: (old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}
    return json.dumps(pairs) if pairs else ""


def undone(house: House, way_back: str) -> House:
    """A value that has been changed again since is left as it is."""
    try:
        pairs = {key: (old, new) for key, (old, new) in json.loads(way_back).items()}
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise UmpireError(_("That is not something to undo.")) from None
    document = house.beyond(stock_house())
    document |= {key: old for key, (old, new) in pairs.items() if document.get(key) == new}
    return stock_house().changed_by({key: raw for key, raw in document.items() if raw is not None})


def as_typed(house: House, key: str) -> str | None:
    return entry_of(house, key).saved if key in house.values else None


def _new_row(house: House, table: str, name: str, like: str) -> dict[str, Any]:
    if not name.strip():
        return {}
    if table not in house.rows:
        raise misread(table, _("{typed} is not a table."))
    rows, id = house.choices(table), row_id(unicodedata.normalize("NFC", name))
    if not id:
        raise misread(name, _("{typed} needs a letter or a digit in it."))
    for row in rows:
        if fold(id) in {fold(row.id), fold(str(row.label)), fold(say(row.label))}:
            raise misread(say(row.label), _("{typed} is in the table already."))
    return {f"{table}.{id}.name": name, f"{table}.{id}.like": like or rows[0].id}
