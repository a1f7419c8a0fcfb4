"""What games and supplements have in common: a Python package, with settings and data files."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from warumpire.plugins.skills import Skill
from warumpire.rulings import Settings
from warumpire.rulings.prose import Rule


@dataclass(frozen=True, kw_only=True, eq=False)
class Package:
    package: str
    """Its `__name__`."""
    title: str
    settings: type[Settings]
    order: int = 100
    """Among others of its sort, the lowest comes first."""
    skills: list[Skill] = field(default_factory=list)

    @cached_property
    def folder(self) -> Path:
        return Path(import_module(self.package).__file__ or "").parent

    @property
    def data(self) -> Path:
        return self.folder / "data"

    def part(self, name: str) -> ModuleType | None:
        """One of its modules. Each is loaded when it is needed, so that a ruling starts quickly."""
        module = f"{self.package}.{name}"
        return import_module(module) if find_spec(module) else None

    def load(self, wholly: bool) -> None:
        """The modules that are needed at once or, to find out if any is broken, all of them."""
        for name in ("rules", "force", *(("play", "bots", "paper") if wholly else ())):
            self.part(name)

    def read(self, name: str) -> dict[str, Any]:
        """What one of its data files has for its game, if it has that file."""
        path = self.data / name
        found = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        return dict(found.get(self.settings.game, {}))

    @cached_property
    def own_rules(self) -> dict[str, Rule]:
        ids = {
            f"{self.settings.game}.{name}": text for name, text in self.read("rules.toml").items()
        }
        return {id: Rule.read(id, text) for id, text in ids.items()}
