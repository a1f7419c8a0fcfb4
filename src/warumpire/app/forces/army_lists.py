"""An army list: a force as it is being written, which may be illegal or partly unreadable."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from warumpire.app.rules.catalogue import FORMS
from warumpire.app.rules.desk import report_on
from warumpire.errors import Faults, UmpireError
from warumpire.files import Source
from warumpire.files.source import MOST_TEXT_BYTES
from warumpire.forces import Audit, ForceForm, Report
from warumpire.forces.filling import Filled, fill
from warumpire.forces.form import MOST_ENTRIES
from warumpire.forces.from_text import CREDIT, FAULT
from warumpire.forces.posting import as_post
from warumpire.forces.reading import Force, about_force, read_draft, told_apart
from warumpire.forces.report import Share, spending
from warumpire.forces.vocabulary import vocabulary_of
from warumpire.forces.writing import as_csv, as_toml
from warumpire.messages import Words, _, capital, joined, stock_text
from warumpire.numerals import as_number
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import names_of
from warumpire.rulings.house import House
from warumpire.rulings.settings import Reader
from warumpire.store.user_files import UserFile

UNNAMED = stock_text("Unnamed force")
Given = Mapping[str, object]


class Audited(NamedTuple):
    audit: Audit
    """As far as it got."""
    refusal: Words
    reader: Reader


@dataclass(frozen=True)
class ArmyList:
    game: str
    house: House
    heading: Filled
    entries: Sequence[Filled] = ()

    @classmethod
    def blank(cls, game: str, house: House) -> Self:
        form = FORMS[game]
        opening = form.blank(GAMES[game].settings(Reader(house)))
        return cls(game, house, fill(form.heading, opening, house))

    @classmethod
    def read(cls, source: Source, given: Given, house: House) -> Self:
        """A value that cannot be read is kept as it was typed, to be mended."""
        with about_force(source):
            game, draft = read_draft(source, given, FORMS, house)
            form, faults, entries = FORMS[game], Faults(), []
            for place, entry in draft.entries:
                with faults.noting(place):
                    entries.append(fill(form.entry, entry, house))
            faults.raise_any()
            return cls(game, house, fill(form.heading, draft.heading, house), entries)

    @classmethod
    def imported(cls, file: Source, given: Given, house: House) -> Self:
        """A force with no name of its own takes its file's."""
        read = cls.read(file, given, house)
        name = read.heading.text("name") or PurePath(file.name).stem
        return read.headed({"name": name})

    @property
    def form(self) -> ForceForm[Any, Any]:
        return FORMS[self.game]

    @property
    def rules(self) -> Any:
        return GAMES[self.game].settings(Reader(self.house))

    def matters(self, place: int) -> Sequence[str]:
        entry = self.entries[place]
        return self.form.matters(entry.record, self.rules) if entry.record else list(entry.facts)

    @property
    def name(self) -> str:
        return str(self.heading.value("name")) or UNNAMED

    # Each change gives a new list

    def headed(self, changes: Given) -> Self:
        given = {**self.heading.written, **changes}
        return replace(self, heading=fill(self.form.heading, given, self.house))

    def changed(self, place: int, changes: Given) -> Self:
        given = {**self.entries[place].written, **changes}
        return self._spliced(place, place + 1, fill(self.form.entry, given, self.house))

    def added(self, entry: Given, place: int | None = None) -> Self:
        at = len(self.entries) if place is None else place
        return self._spliced(at, at, fill(self.form.entry, entry, self.house))

    def without(self, place: int) -> Self:
        return self._spliced(place, place + 1)

    def _spliced(self, start: int, stop: int, *entries: Filled) -> Self:
        return replace(self, entries=[*self.entries[:start], *entries, *self.entries[stop:]])

    # The verdict

    @property
    def _force(self) -> Force:
        records = [entry.record for entry in self.entries if entry.record]
        return Force(self.game, self.name, self.heading.record, told_apart(records))

    @cached_property
    def audited(self) -> Audited:
        """The game's own audit, of all that can be read."""
        audit, reader, force = Audit(), Reader(self.house), self._force
        try:
            if force.heading:
                GAMES[self.game].audit(audit, force, GAMES[self.game].settings(reader))
        except UmpireError as error:
            return Audited(audit, error.words, reader)
        return Audited(audit, "", reader)

    @cached_property
    def shares(self) -> list[Share]:
        """Each entry's prices and faults. One that could not be audited has none."""
        places, own = iter(range(len(self.entries))), self.audited.audit.own
        return [own[next(places)] if entry.record else Share() for entry in self.entries]

    def called(self, place: int) -> Words:
        names = [line.name for line in self.shares[place].lines]
        numbered = _("{entry:capital} {n}", entry=self.form.noun, n=place + 1)
        return names[0] if names else str(self.entries[place].written.get("name", "")) or numbered

    @property
    def spending(self) -> Words:
        spent, limit = self.audited.audit.spent, self.heading.value("points")
        return spending(as_number(spent), None if limit is None else as_number(limit))

    @cached_property
    def unreadable(self) -> list[Words]:
        """Whatever would make `warumpire check` refuse the file."""
        refusal = self.audited.refusal
        return [*self._misread(), *([capital(refusal)] if refusal else [])]

    def _misread(self) -> Iterator[Words]:
        places = [self.called(place) for place in range(len(self.entries))]
        for place, filled in zip(["", *places], [self.heading, *self.entries], strict=True):
            for name, fault in filled.faults.items():
                yield joined([place, filled.facts[name].label, fault], ": ")

    @cached_property
    def report(self) -> Report | None:
        return None if self.unreadable else report_on(self._force, Reader(self.house))

    @property
    def summary(self) -> Words:
        return capital(self.report.verdict) if self.report else _("Not finished")

    # Files

    def toml(self) -> str:
        """It is refused if it could not be opened again."""
        called = self.form.entry_name
        if len(self.entries) > MOST_ENTRIES:
            raise UmpireError(
                _(
                    "The limit is {most} {entry}s in a force.",
                    most=MOST_ENTRIES,
                    entry=self.form.noun,
                )
            )
        text = as_toml(self.game, self.heading, called, self.entries)
        if len(text.replace("\n", "\r\n").encode()) > MOST_TEXT_BYTES:  # as a form sends it back
            raise UmpireError(
                _("The limit for a force is {most} KB of text.", most=MOST_TEXT_BYTES // 1024)
            )
        return text

    def work(self) -> UserFile:
        return UserFile(
            self.name, self.game, self.toml(), lambda name: self.headed({"name": name}).toml()
        )

    def csv(self) -> bytes:
        return as_csv(self.game, self.heading, names_of(self.form.entry), self.entries)

    def post(self) -> str:
        """Plain text for a forum, which reads back as the same force, and so is English."""
        faults = self.unreadable or list(
            dict.fromkeys(each[1] for each in self.audited.audit.faults)
        )
        prices = [share.points if share.lines else None for share in self.shares]
        remarks = [f"{FAULT}: {fault}" for fault in faults]
        remarks.append(f"{CREDIT}, which is unofficial.")
        if self.audited.reader.unofficial():
            remarks[-1] += " Some of its values are not the rulebook's."
        total = f"Total: {as_number(self.audited.audit.spent)} pts" + " (legal)" * (not faults)
        listed = as_post(vocabulary_of(self.form, self.house), self.heading, self.entries, prices)
        return "\n".join([*listed, "", total, *remarks]) + "\n"
