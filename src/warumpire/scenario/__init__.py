"""Scenarios: who meets whom, and what for."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from warumpire.errors import about
from warumpire.files import Source, read_toml
from warumpire.rulings import YES_NO, Text, fact
from warumpire.rulings.changes import check_format
from warumpire.rulings.facts import read_record
from warumpire.rulings.settings import Reader

SCENARIO_FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Side:
    id: str = fact(Text(30), "Its id")
    name: str = fact(Text(30), "Its name")
    force: str = fact(Text(), "The sample force that it has, unless given another")


@dataclass(frozen=True, kw_only=True)
class _Heading:
    title: str = fact(Text(), "Its title")
    briefing: str = fact(Text(2000), "What the players are told")
    battle: bool = fact(YES_NO, "Whether the battle itself is played with the app", True)


class Scenario(NamedTuple):
    id: str
    game: str
    title: str
    briefing: str
    battle: bool
    sides: dict[str, Side]


def read_scenario(game: str, path: Path, reader: Reader) -> Scenario:
    with about(path.name):
        document = read_toml(Source.at(path).text())
        check_format(document.pop("format", SCENARIO_FORMAT), SCENARIO_FORMAT)
        sides = [read_record(Side, side, reader) for side in document.pop("side")]
        heading = read_record(_Heading, document, reader)
    by_id = {side.id: side for side in sides}
    return Scenario(
        f"{game}/{path.stem}", game, heading.title, heading.briefing, heading.battle, by_id
    )
