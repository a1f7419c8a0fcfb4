"""A list as people post it: a title, and then lines such as '3x Archers (bow) - 24 pts'."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from warumpire.errors import Faults, UmpireError
from warumpire.files.markup import PastedLine, is_quotation
from warumpire.forces.details import (
    Listed,
    ListRead,
    add,
    count_in,
    describe,
    pieces,
    understood,
)
from warumpire.forces.titles import read_title, read_total, state
from warumpire.forces.vocabulary import (
    APIECE,
    COUNT,
    DETAILS,
    NUMBER,
    POINTS,
    PRICES,
    ROUND,
    Wording,
    amount,
    is_any_total,
    is_total,
)
from warumpire.messages import Message, Words, _
from warumpire.numerals import read_number
from warumpire.rulings.nested import Items, RecordOf
from warumpire.words import fold, quote

FAULT, CREDIT = "Fault", "Made with Warumpire"
UNNAMED = "unnamed"

_MOST_FIGURES = 12  # 'Spears (3)' gives their number, and 'Spears (15)' their price
_PRICE = re.compile(
    rf"(?i)(?<!@)(?<!@ )(?<!\bat )({NUMBER}) ?{POINTS}(?! ?{APIECE})|\[({NUMBER})\]"
    rf"|(?:(?<=[-–—=)…] )|(?<=\.\. )|(?<=[=…])|(?<=\.\.))({NUMBER})$|\(({NUMBER})\)$"
)
_ITEM = re.compile(r"([^\d(]++)\d*+ ?(?:\((.*)\))?")
_SUM = re.compile(r"(\D{1,40}+)(\d[^()\[\]]{0,30}?)[)\]]?(?:\.? ?[(\[.,].*)?")


def _place(line: PastedLine) -> Words:
    return _("line {n}", n=line.number)


def labelled(line: PastedLine) -> tuple[str, str]:
    label, *value = re.split("[:=]", line.text, maxsplit=1)
    return (label.strip(), value[0].strip()) if value else ("", "")


class TextReader:
    def __init__(self, words: Wording, warnings: list[Words]) -> None:
        self.words, self.warnings = words, warnings
        self.read = ListRead()
        self.items: dict[str, list[object]] = {}
        """Of each fact that has a line for every item, as a platoon's squads do."""
        self.prices: list[Fraction] = []
        self.section = ""
        self.depth: int | None = None
        """Of the entry that further lines may add to."""

    def whole(self, lines: Sequence[PastedLine]) -> ListRead:
        self.prices = [
            price
            for line in lines
            if not is_any_total(line.text) and (price := read_number(priced(line.text)[1]))
        ]
        faults = Faults()
        for line in lines:
            with faults.noting(_place(line)):
                self._read_line(line)
        faults.raise_any()
        self.read.heading |= self.items
        if (
            not self.read.entries
            and not self.read.heading
            and not self.read.hints.keys() - {"name"}
        ):
            raise UmpireError(
                _(
                    "no list was found in it. Give each entry a line, such as '3x Archers - "
                    "24 pts', or paste a table with its row of headings."
                )
            )
        return self.read

    def _read_line(self, line: PastedLine) -> None:
        label, value = labelled(line)
        if (
            label == FAULT
            or self._is_headings(line)
            or line.text.startswith(CREDIT)
            or self._is_total(line)
        ):
            return
        if value and (
            self._is_of_entry(line, label, value) or self._is_of_force(line, label, value)
        ):
            return
        self._read_unlabelled(line)

    def _read_unlabelled(self, line: PastedLine) -> None:
        text, price = priced(line.text)
        count, name, details = self._parts(text)
        if not price and (ending := self._ending(text)):
            (count, name, details), price = self._parts(ending[1]), ending[2]
        if self._is_size(line, price) and not count:
            count, price = price, ""
        sorts = [each for each in (name, *details) if self._names_sort(each)]
        if self._is_label(line, name, bool(count or details), price):
            self.section, self.depth = name, None
        elif self._continues(line, text, price):
            self._describe(self.read.entries[-1], line, pieces(text))
            if price:
                self._warn(
                    line, _("Line {n} ({text}) has a price that was taken to be in its entry's.")
                )
        elif count or line.is_bulleted or (sorts and not line.is_ruled):
            self._add(line, count, name, details, price)
        elif not self.read.entries and self._is_title(line):
            return
        elif price and not line.is_ruled:
            self._add(line, count, name, details, price)
        elif line.is_ruled or line.is_bold or line.text.endswith(":"):
            self.section, self.depth = name, None
        else:
            self._warn(line, _("Line {n} ({text}) was skipped, as it is no entry."))

    def _is_headings(self, line: PastedLine) -> bool:
        """Of columns that are lined up with spaces."""
        parts = line.text.replace(" - ", " ").split() if not line.is_bulleted else []
        return len(parts) > 2 and ":" not in line.text and all(map(self.words.column, parts))

    def _ending(self, text: str) -> re.Match[str] | None:
        """The bare number in 'Aiko: 25' or 'Sniper 3', which 'Spears 2' does not have."""
        found = re.fullmatch(r"([^:]{1,100}?):? (\d{1,4})", text)
        is_bare = found and (":" in text or self.words.sort_named(found[1]))
        return found if is_bare and len(pieces(text)) == 1 else None

    def _is_size(self, line: PastedLine, price: str) -> bool:
        is_small = price.isdecimal() and int(price) <= _MOST_FIGURES
        is_bare = line.text.endswith(f"({price})") or bool(self._ending(line.text))
        return is_small and COUNT in self.words.facts and is_bare

    def _warn(self, line: PastedLine, news: Message) -> None:
        self.warnings.append(news.given(n=line.number, text=quote(line.restored(line.text))))

    def _is_total(self, line: PastedLine) -> bool:
        if self.read.entries and amount(line.text):
            read_total(self.read, line.text)
            return True
        found = _SUM.fullmatch(
            re.sub(r"(?i)^(\d[^a-z]*+\w++) (?:in )?(total)$", r"\2 \1", line.text[:200])
        )
        label = found[1].strip(" :=-–—([") if found and amount(found[2]) else ""
        if found and is_total(label):
            read_total(self.read, found[2])
        return is_any_total(label) and not set(label) & set("(:")

    def _is_of_entry(self, line: PastedLine, label: str, value: str) -> bool:
        """Such as 'Equipment: bow, armour', under its entry."""
        name, words = self.words.column(label), self.words
        if (
            self.depth is None
            or not name
            or name == "name"
            or name not in {*words.facts, *PRICES, DETAILS}
        ):
            return False
        entry = self.read.entries[-1]
        if name in PRICES and name not in words.facts:
            is_own = line.depth > self.depth or not (entry.whole or is_total(label))
            entry.whole = value if is_own else entry.whole
            return is_own
        if name == words.sort and line.depth <= self.depth:
            return False
        if name == DETAILS or words.is_list(name):
            self._describe(entry, line, pieces(value))
        else:
            add(entry, name, line.restored(value), words)
        return True

    def _is_of_force(self, line: PastedLine, label: str, value: str) -> bool:
        item = _ITEM.fullmatch(label)
        for name, fact in self.words.heading.items():
            if item and isinstance(fact.kind, Items) and fold(item[1]) == fold(item_label(name)):
                self.items.setdefault(name, []).append(_item(fact.kind, line, item[2], value))
                return True
        if not (key := self.words.key(label)):
            return False
        if key == "points" and (spent := amount(value)) and (spent[1] or self.read.entries):
            is_limit = not spent[1] and self.words.column(label) is None
            if not is_limit:
                read_total(self.read, value)
                return True
        state(self.read.heading, key, line.restored(value))
        return True

    def _is_title(self, line: PastedLine) -> bool:
        """It may take several lines, and may follow a word of greeting."""
        hints, found = self.read.hints, ListRead()
        name = read_title(found, line.text, self.words)
        if fold(name).removesuffix("s") == self.words.form.entry_name:  # 'Supports (8 pts):'
            name = ""
        is_named = "name" in hints or "name" in self.read.heading
        if is_named and re.search(r"(?i)\blegal\b", name):  # the verdict, as we once wrote it
            hints |= found.hints if found.total else {}
            return True
        if self.section or (name and is_named and ("points" in hints or not found.hints)):
            return False
        if name and not line.is_ruled and not self._may_be_limit(found.hints.get("points")):
            return False
        if name and "name" in hints:
            self.warnings.append(
                _("{text} was skipped, as it is no entry.", text=quote(hints["name"]))
            )
        hints |= found.hints | ({"name": line.restored(name)} if name else {})
        self.read.total = found.total or self.read.total
        return True

    def _may_be_limit(self, points: object) -> bool:
        """Which tells 'Red Cranes - 100 pts' from 'Aiko - 25 pts'."""
        number = read_number(points)
        if number is None or COUNT not in self.words.facts or number % ROUND == 0:
            return True
        return len(self.prices) > 2 and 2 * number >= sum(self.prices)

    def _parts(self, text: str) -> tuple[str, str, list[str]]:
        """Its count, its name and its details."""
        first, *details = pieces(text) or [""]
        name, _, after = (part.strip() for part in first.partition(":"))
        details = [after, *details] if after else details
        if after and self.words.column(name) in {"name", self.words.sort}:
            name = details.pop(0)
        elif after and self.words.sort_named(name) and understood(after, self.words) is None:
            name, details[0] = after, name  # 'Hero: Aiko'
        count, name = ("", name) if self.words.sort_named(name) else count_in(name)
        return count, name, details

    def _names_sort(self, text: str) -> bool:
        facts = understood(text.replace(":", " "), self.words) or []
        return any(name == self.words.sort for name, _ in facts)

    def _is_label(self, line: PastedLine, name: str, has_more: bool, price: str) -> bool:
        """'Heroes:' is a label, and so is 'HEROES', but a support may be only its name."""
        if has_more or not self.words.sort_named(name) or is_quotation(name):
            return False
        if line.is_ruled or line.text.endswith(":"):
            return True
        is_plural = name.lower().endswith("s") and not line.is_bulleted
        return COUNT in self.words.facts and (is_plural or (line.is_bold and not price))

    def _continues(self, line: PastedLine, text: str, price: str) -> bool:
        if self.depth is None or line.is_ruled:
            return False
        if line.depth > self.depth:
            return not price or not self._names_sort(text)
        known = [understood(piece, self.words) for piece in pieces(text)]
        names = {name for facts in known for name, _ in facts or ()}
        return all(known) and not price and not names & {self.words.sort, COUNT}

    def _add(self, line: PastedLine, count: str, name: str, details: list[str], price: str) -> None:
        entry = Listed(_place(line), section=self.section, whole=price)
        times = 1
        if COUNT in self.words.facts and count and name[:1].isdigit() and count_in(name)[0]:
            times, (count, name) = int(count), count_in(name)  # '2x 3 Spears'
            entry.whole = str((read_number(price) or Fraction()) / times) if price and times else ""
        if name and fold(name) != fold(self.words.form.entry_name):
            entry.facts["name"] = line.restored(name)
        entry.facts |= {COUNT: count} if count else {}
        self._describe(entry, line, details)
        self.read.entries += [entry] * times
        self.depth = line.depth

    def _describe(self, entry: Listed, line: PastedLine, details: Sequence[str]) -> None:
        for detail in filter(None, (each.strip(": ") for each in details)):
            describe(entry, detail, self.words, self.warnings, line.restored)


def _item(kind: Items[object], line: PastedLine, asides: str | None, value: str) -> object:
    """From 'Squad 1 (Alpha, leader Sgt Hale): 3 rifles'. An aside with no label is the name."""
    said = "" if value == UNNAMED else line.restored(value)
    if not asides or not isinstance(kind.kind, RecordOf):
        return said
    names = [fact.name for fact in kind.kind.facts]
    record: dict[str, object] = {names[-1]: said}
    for aside in pieces(asides):
        label, _, rest = aside.partition(" ")
        name, text = (label, rest) if rest and label in names else (names[0], aside)
        state(record, name, line.restored(text))
    return record


def item_label(name: str) -> str:
    """'Squad', for each of `squads`."""
    return name.removesuffix("s").replace("_", " ").capitalize()


def priced(text: str) -> tuple[str, str]:
    """A line without its price, and that price, which is the last on it."""
    *_, last = None, *_PRICE.finditer(text)
    if last is None:
        return text, ""
    return f"{text[: last.start()]}, {text[last.end() :]}", next(filter(None, last.groups()))


def stated_in(lines: Sequence[PastedLine]) -> Iterator[tuple[str, str]]:
    for line in lines:
        label, value = labelled(line)
        yield label, line.restored(value)
