"""The functions that `import warumpire` offers."""

import os
from collections.abc import Iterable, Mapping

from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import find_ruling, open_house
from warumpire.files import Source
from warumpire.forces import Report
from warumpire.rulings.answers import Odds, Ruling

HouseRules = str | os.PathLike[str] | Mapping[str, object] | None


def odds(rule: str, *, house: HouseRules = None, **situation: object) -> Odds:
    """The chance of every outcome of a rule in a situation.

    >>> odds("raid.fall", height="8cm").of("wounds")
    {0: Fraction(1, 4), 1: Fraction(1, 2), 2: Fraction(1, 4)}
    """
    rules = open_house(house)
    return desk.odds(find_ruling(rule, rules), situation, rules)


def resolve(
    rule: str,
    *,
    dice: Iterable[int] | str | None = None,
    seed: int | None = None,
    house: HouseRules = None,
    **situation: object,
) -> Ruling:
    """Rule on a situation, with the faces in `dice`, with seeded dice, or with fresh ones.

    >>> resolve("raid.fall", height="8cm", dice=[3, 4]).outcome.wounds
    1
    """
    rules = open_house(house)
    return desk.resolve(find_ruling(rule, rules), situation, rules, dice, seed)


def check(force: str | os.PathLike[str], *, house: HouseRules = None, **heading: object) -> Report:
    """Every fault of the force in a TOML, CSV, XLSX or text file.

    `game`, `points`, `platoon` and `year` supply what the file leaves out. All but `game` also
    replace what it says. `prices` settles an unclear column: "figure", "unit" or "limit".
    """
    return desk.check(Source.at(force), heading, open_house(house))
