"""What a game brings to the umpire, together with the supplements that are installed for it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, make_dataclass, replace
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from warumpire.errors import about
from warumpire.files import Source
from warumpire.forces import Audit, ForceForm
from warumpire.forces.reading import Force
from warumpire.plugins.force_hooks import with_hooks
from warumpire.plugins.package import Package
from warumpire.plugins.skills import Skill
from warumpire.plugins.supplement import Supplement
from warumpire.rulings import Declaration
from warumpire.rulings.house import House
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Reader, Settings

if TYPE_CHECKING:
    from warumpire.engine import RosterUnit, Ruleset
    from warumpire.engine.bots.tactics import Tactics
    from warumpire.paper import Paperwork


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Package):
    """Its modules `ruleset`, `bots` and `paper` have its `RULESET`, `TACTICS` and `PAPERWORK`."""

    credit: str
    """Whose rules these are."""
    rulings: tuple[Declaration[Any, Any, Any], ...]
    force: ForceForm[Any, Any]
    bare_forces: Callable[[House], Iterable[tuple[str, str, str]]] = lambda house: ()
    """The id, the label and the text of each force that the tables alone can make."""
    deploys_by_edge: bool = True
    """A side with no zones of its own has one along its edge."""
    is_setting_up: Callable[[Any], bool] = lambda state: False
    """While this holds, a real table's map is kept in view, and no decision is reviewed."""
    leaves_out: frozenset[str] = frozenset(
        {"phases", "reinforcements", "civilians", "wounded", "search"}
    )
    """The parts of a scenario that it has no rule for. They are refused, and never offered."""
    supplements: tuple[Supplement, ...] = ()

    @property
    def id(self) -> str:
        return self.settings.game

    def extended_by(self, supplements: Iterable[Supplement]) -> "Game":
        own = tuple(each for each in supplements if each.settings.game == self.id)
        rulings = (*(ruling for each in own for ruling in each.rulings), *self.rulings)
        bases = (*(facts for each in reversed(own) for facts in each.entries), self.force.entry)
        entry = make_dataclass("ForceEntry", [], bases=bases, frozen=True, kw_only=True)
        force = with_hooks(
            replace(self.force, entry=entry, title=self.title, rules_of=self.settings)
        )
        return replace(self, supplements=own, rulings=rulings, force=force)

    def skills_under(self, house: House) -> dict[str, Skill]:
        return {
            skill.id: skill for each in (self, *self.switched_on(house)) for skill in each.skills
        }

    def roster(self, force: Force, house: House) -> "list[RosterUnit]":
        """A force's units, as a campaign would begin with them."""
        units = self.ruleset.roster(force, self.settings(Reader(house)))
        held = {id: skill.held(force) for id, skill in self.skills_under(house).items()}
        for unit in units:
            unit.skills = {id: levels[unit.id] for id, levels in held.items() if unit.id in levels}
        return units

    def audit(self, audit: Audit, force: Force, rules: Settings) -> None:
        """With a fault for each fact that belongs to a supplement that is off."""
        self.force.audit(audit, force.heading, force.entries, rules)
        for each in (each for each in self.supplements if not rules.house.peek(each.switch)):
            own = [name for facts in each.entries for name in vars(facts)["__annotations__"]]
            for entry in audit.each(force.entries):
                if any(getattr(entry, name) for name in own) or each.is_named_by(
                    entry, rules.house
                ):
                    each.refuse(audit)

    def switched_on(self, house: House) -> list[Supplement]:
        return [each for each in self.supplements if house.peek(each.switch)]

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return {
            id: rule for each in (*self.supplements, self) for id, rule in each.own_rules.items()
        }

    def tables(self) -> dict[str, Any]:
        """A supplement's row goes last in its table, or else `after` the one that it names."""
        tables = self.read("tables.toml")
        for supplement in reversed(self.supplements):
            for name, rows in supplement.read("tables.toml").items():
                for id, cells in rows.items():
                    tables[name] = _with_row(tables.get(name, {}), id, cells)
        return tables

    def _loaded(self, own: str, name: str, supplements: str) -> Any:
        module = import_module(f"{self.package}.{own}")
        for supplement in self.supplements:
            supplement.part(supplements)
        return getattr(module, name)

    def load(self, wholly: bool) -> None:
        if wholly:
            from warumpire.scenario import read_scenario

            _parts = self.paperwork, self.ruleset.scene and self.tactics
            for path in self.scenario_files():
                with about(path.name):
                    read_scenario(Source.at(path).text())

    @cached_property
    def ruleset(self) -> "Ruleset[Any, Any]":
        ruleset: Ruleset[Any, Any] = self._loaded("ruleset", "RULESET", "play")
        return ruleset

    @cached_property
    def tactics(self) -> "Tactics[Any, Any]":
        """Only a game that is played on screen has any."""
        tactics: Tactics[Any, Any] = self._loaded("bots", "TACTICS", "bots")
        return tactics

    @cached_property
    def paperwork(self) -> "Paperwork[Any]":
        paperwork: Paperwork[Any] = self._loaded("paper", "PAPERWORK", "paper")
        return paperwork

    def scenario_files(self) -> list[Path]:
        return sorted((self.data / "scenarios").glob("*.toml"))

    def sample_forces(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted((self.data / "forces").glob("*.toml"))}


def _with_row(rows: dict[str, Any], id: str, cells: dict[str, Any]) -> dict[str, Any]:
    ids = list(rows)
    if id not in rows:
        ids.insert(ids.index(cells.pop("after")) + 1 if "after" in cells else len(ids), id)
    return {each: rows.get(each, {}) | (cells if each == id else {}) for each in ids}
