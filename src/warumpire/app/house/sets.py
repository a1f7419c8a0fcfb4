"""Named rule sets. The present one is the house-rules file, and the rest wait in the database."""

from dataclasses import replace
from functools import lru_cache
from itertools import count
from threading import RLock

from warumpire.app.house.file import HouseFile
from warumpire.app.house.template import starter
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.messages import _, stock_text
from warumpire.rulings import Text
from warumpire.rulings.house import House
from warumpire.store.database import Database
from warumpire.store.user_files import UserFiles
from warumpire.words import fold, misread

PRESENT = ""
"""The id of the set that is in force."""
UNNAMED = stock_text("My rules")
LONGEST_SET_NAME = 60


@lru_cache(16)
def _read(text: str) -> House:
    return open_house(Source.of_text(stock_text("The rule set"), text))


class RuleSets:
    def __init__(self, file: HouseFile, database: Database) -> None:
        self._file, self._others, self._lock = file, UserFiles(database, "rule set"), RLock()

    @property
    def present_name(self) -> str:
        name = self._file.house.name
        return UNNAMED if name in {"", self._file.path.name} else name

    def names(self) -> dict[str, str]:
        """By id, with the present one first."""
        others = sorted(self._others.listed(), key=lambda kept: fold(kept.name))
        return {PRESENT: self.present_name} | {kept.id: kept.name for kept in others}

    def find(self, id: object) -> House:
        return _read(self._others.find(str(id)).text) if id else self._file.house

    def begin(self, name: object) -> None:
        """From the stock rules, as the present set."""
        with self._lock:
            self._bring_forward(replace(stock_house(), name=self._new_name(name)))

    def bring_in(self, house: House) -> None:
        """As the present set."""
        with self._lock:
            self._bring_forward(replace(house, name=self._free(house.name.removesuffix(".toml"))))

    def use(self, id: str) -> None:
        with self._lock:
            self._bring_forward(self.find(self._others.find(id).id))
            self._others.forget(id)

    def copy(self, id: str) -> str:
        """Gives the copy's name."""
        with self._lock:
            house, name = self.find(id), self._free(self.names().get(id, ""))
            self._keep(house, name)
            return name

    def rename(self, id: str, typed: object) -> None:
        with self._lock:
            house, name = self.find(id), self._new_name(typed, id)
            if id == PRESENT:
                self._file.amend(lambda house: replace(house, name=name))
            else:
                self._others.put(id, name, "", starter(replace(house, name=name)))

    def delete(self, id: str) -> None:
        if id == PRESENT:
            raise UmpireError(_("The present set cannot be deleted. Use another first."))
        self._others.delete(id)

    def _keep(self, house: House, name: str) -> str:
        return self._others.keep(name, "", starter(replace(house, name=name)))

    def _bring_forward(self, house: House) -> None:
        """The set that it displaces is kept first, so that a crash loses neither."""
        if self._file.changed_on_disk:
            raise self._file.overtaken()
        displaced = self._keep(self._file.house, self.present_name)
        try:
            self._file.amend(lambda _present: house)
        except UmpireError:
            self._others.forget(displaced)
            raise

    def _taken(self, but: str | None = None) -> set[str]:
        return {name.casefold() for id, name in self.names().items() if id != but}

    def _new_name(self, typed: object, of: str | None = None) -> str:
        if not (name := Text(LONGEST_SET_NAME).read(typed)):
            raise UmpireError(_("Give the rule set a name."))
        if name.casefold() in self._taken(but=of):
            raise misread(name, _("There is a rule set called {typed} already."))
        return name

    def _free(self, wanted: str) -> str:
        stem, taken = wanted[: LONGEST_SET_NAME - 4].strip() or UNNAMED, self._taken()
        names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        return next(name for name in names if name.casefold() not in taken)
