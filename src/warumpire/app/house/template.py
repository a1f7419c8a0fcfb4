"""Writing the rules in force as a house-rules file, with every unchanged value commented out."""

import json
import re
import textwrap
from collections.abc import Iterator
from operator import methodcaller
from typing import Any

from warumpire.app.rules.catalogue import stock_house
from warumpire.languages import ENGLISH, Language, say, speaking
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.changes import HOUSE_FORMAT
from warumpire.rulings.house import House
from warumpire.rulings.kinds import Choice
from warumpire.rulings.origins import Origin, Value

_EXAMPLE = """\
##
##     [dmz.platoons.arvn]
##     name = "ARVN"
##     like = "us-army"
##     squads = 4
##"""


def starter(house: House, language: Language = ENGLISH) -> str:
    """One that is stored is always in English, as it is compared with what we would write."""
    with speaking(language):
        lines = [*_preface(), "", f"format = {HOUSE_FORMAT}"]
        usual = f"# name = {_toml(say(_('Our house rules')))}"
        lines.append(f"name = {_toml(house.name)}" if house.name else usual)
        for game in GAMES.values():
            lines += ["", "", *_prose(f"{say(game.title)} ".ljust(90, "=")), "", f"[{game.id}]"]
            own = methodcaller("startswith", f"{game.id}.")
            for value in (house.values[key] for key in filter(own, house.layout.settings)):
                about = f"{say(value.label)}: {say(value.kind.describe())}."
                lines += ["", *_prose(about), _line(value)]
            for key in filter(own, house.layout.tables):
                lines += _table(key, house)
    return "\n".join(lines) + "\n"


def _preface() -> Iterator[str]:
    def paragraph(words: Words) -> list[str]:
        return textwrap.wrap(say(words), 96, initial_indent="## ", subsequent_indent="## ")

    yield from paragraph(
        _("House rules for Warumpire. Use them with --house and this file's name.")
    )
    yield "##"
    yield from paragraph(
        _(
            "To change a value, take the single # from its line and edit it. To add a platoon, "
            "weapon, support or troop, start a new row, name it, and copy whatever it has in "
            "common with another:"
        )
    )
    yield _EXAMPLE
    yield from paragraph(
        _(
            "A value that you have checked in your rulebook is written like "
            "{{ book = 5, page = 34 }}."
        )
    )
    yield "##"
    yield from paragraph(_("Beside each value is where it is from:"))
    yield from (f"##     {say(origin.label)}: {say(origin.meaning)}" for origin in Origin)


def _table(key: str, house: House) -> Iterator[str]:
    table = house.layout.tables[key]
    columns = table.columns
    yield ""
    yield from _prose(f"{say(table.label)} ".ljust(90, "-"))
    for name, column in columns.items():
        takes = say(column.kind.under(house).describe())
        yield from _prose(f"{name} ({say(column.label)}): {takes}.")
    for row in house.choices(key):
        # The heading stays live, or a line uncommented by itself would change the row above.
        yield f"\n[{key}.{row.id if re.fullmatch(r'[a-z0-9-]+', row.id) else _toml(row.id)}]"
        yield from _names(row, stock_house().rows[key].get(row.id))
        cells = (house.values[f"{key}.{row.id}.{name}"] for name in columns)
        yield from (_line(cell) for cell in cells if not cell.blank or cell.origin.is_players)


def _names(row: Choice, stock: Choice | None) -> Iterator[str]:
    if not stock or row.label != stock.label:
        yield f"name = {_toml(row.label)}"
    if added := row.also[len(stock.also) if stock else 0 :]:
        yield f"also = {_toml(added)}"


def _line(value: Value) -> str:
    line = f"{value.key.rpartition('.')[2]} = {_toml(value.stated.write())}"
    if not value.origin.is_players:
        line = f"# {line}"
    return f"{line:<44} # {say(value.origin.label)}"


def _toml(value: Any) -> str:
    """Text, numbers and truth values are written alike in TOML and JSON."""
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _prose(text: str) -> list[str]:
    return textwrap.wrap(
        text, 100, initial_indent="## ", subsequent_indent="##     ", break_on_hyphens=False
    )
