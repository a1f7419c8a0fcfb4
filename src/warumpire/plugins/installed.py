"""The games and supplements that entry points name. A broken one is left out, and reported."""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import NamedTuple, TypeVar

from warumpire.messages import Words, _
from warumpire.plugins.game import Game
from warumpire.plugins.package import Package
from warumpire.plugins.supplement import Supplement
from warumpire.rulings.house import House

T = TypeVar("T")

GROUPS = {"warumpire.games": Game, "warumpire.supplements": Supplement}


class Installed(NamedTuple):
    games: dict[str, Game]
    stock: House
    faults: Sequence[Words] = ()


@cache
def installed() -> Installed:
    found, faults = dict[EntryPoint, Package](), []
    for point in (each for group in GROUPS for each in entry_points(group=group)):
        try:
            found[point] = _loaded(point)
        except Exception as error:
            faults.append(_fault(point, error))
    points = sorted(found, key=lambda each: (each.group, found[each].order, each.name))
    try:
        together = _assembled([found[point] for point in points])
    except Exception:  # only now is it worth the time to try them one by one
        together, sound = _assembled([]), list[Package]()
        for point in points:
            try:
                together = _assembled([*sound, found[point]])
                sound.append(found[point])
            except Exception as error:
                faults.append(_fault(point, error))
    for fault in faults:
        logging.getLogger("warumpire").warning(fault)
    return together._replace(faults=faults)


def _loaded(point: EntryPoint) -> Package:
    package, sort = point.load(), GROUPS[point.group]
    if not isinstance(package, sort):
        raise TypeError(f"{point.value} is not a {sort.__name__}")
    assert isinstance(package, Package)
    package.load(wholly=not point.module.startswith("warumpire."))  # CI has loaded our own
    return package


def _fault(point: EntryPoint, error: Exception) -> Words:
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    text = _("The plug-in {name} is broken, and is left out. {cause}")
    if point.dist:
        text = _("The plug-in {name} of {source} is broken, and is left out. {cause}")
        text = text.given(source=point.dist.name)
    return text.given(name=repr(point.name), cause=cause)


def _assembled(packages: Sequence[Package]) -> Installed:
    supplements = [each for each in packages if isinstance(each, Supplement)]
    games = {each.id: each.extended_by(supplements) for each in packages if isinstance(each, Game)}
    settings = [each.settings for each in packages]
    switches = {each.switch: each.switch_setting() for each in supplements}
    ids = [id for each in packages for id in each.own_rules]
    if missing := {id for each in settings for id in each.games()} - games.keys():
        raise LookupError(f"it needs the game {min(missing)!r}, which is not installed")
    if len(games) + len(switches) < len(packages) or len(set(ids)) < len(ids):
        raise ValueError("its id, or one of its rules' ids, is taken")
    stock = House.stock(settings, {id: game.tables() for id, game in games.items()}, switches)
    rulings = [ruling for game in games.values() for ruling in game.rulings]
    if bare := [ruling.id for ruling in rulings if not is_dataclass(ruling.situation)]:
        raise TypeError(f"the situation of {bare[0]!r} is not a dataclass of facts")
    cited = {value.rule for value in stock.values.values()}
    if unworded := cited.union(ruling.id for ruling in rulings) - set(ids):
        raise LookupError(f"data/rules.toml has no text for {min(unworded)!r}")
    return Installed(games, stock)


class OnFirstUse(Mapping[str, T]):
    """A plug-in imports Warumpire, so none may be loaded while Warumpire is being imported."""

    def __init__(self, make: Callable[[], Mapping[str, T]]) -> None:
        self._made = cache(make)

    def __getitem__(self, key: str) -> T:
        return self._made()[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._made())

    def __len__(self) -> int:
        return len(self._made())


GAMES = OnFirstUse(lambda: installed().games)
