"""A force as plain text for a forum.

Each part is put in the plainest words that read back as the same, and in quotes if none do.
It is English for everyone, as only the English names of rows and choices are read back.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from warumpire.errors import UmpireError
from warumpire.files.markup import in_quotes, pasted_lines
from warumpire.forces.details import ListRead, pieces
from warumpire.forces.filling import Filled, reads_as
from warumpire.forces.from_text import UNNAMED, TextReader, item_label, priced
from warumpire.forces.vocabulary import COUNT, EACH, Wording, choices_of
from warumpire.messages import capital
from warumpire.rulings.facts import Fact
from warumpire.rulings.kinds import Kind
from warumpire.rulings.nested import Items, RecordOf
from warumpire.words import spaced


def as_post(
    words: Wording, heading: Filled, entries: Sequence[Filled], prices: Sequence[float | None]
) -> Iterator[str]:
    if name := heading.text("name"):
        is_title = _is_plain(name) and _read(words, name) == ListRead(hints={"name": name})
        yield name if is_title else f"Name: {_safe(name)}"
    yield f"Game: {words.form.title}"
    for fact in (heading.facts[name] for name in heading.written if name != "name"):
        value = heading.values.get(fact.name)
        if isinstance(fact.kind, Items) and value:
            for number, item in enumerate(value, 1):
                yield f"{item_label(fact.name)} {number}{_item(fact.kind.kind, item)}"
        else:
            yield f"{fact.label}: {_safe(_label(fact, value) or heading.text(fact.name))}"
    yield ""
    for entry, price in zip(entries, prices, strict=True):
        yield f"- {_entry(words, entry)}" + ("" if price is None else f" - {price} {_pts(price)}")
        if "notes" in entry.written:
            yield f"  Notes: {_safe(entry.text('notes'))}"


def _pts(price: object) -> str:
    return "pt" if price == 1 else "pts"


def _item(kind: Kind[Any], item: Any) -> str:
    """What follows 'Squad 1', such as ' (Alpha, leader Sgt Hale): 3 × Rifle'."""
    if not isinstance(kind, RecordOf):
        shown = str(kind.show(item))
        said = shown if reads_as(kind, shown, item) else kind.typed(item)
        return f": {in_quotes(said) if said == UNNAMED else _safe(said) if said else UNNAMED}"
    first, *others, last = kind.facts
    asides = [
        f"{'' if fact is first else fact.name} {_as_piece(fact.kind.typed(value))}".strip()
        for fact in (first, *others)
        if (value := getattr(item, fact.name)) != fact.default
    ]
    if asides and asides[0].startswith(tuple(f"{fact.name} " for fact in kind.facts)):
        asides[0] = f"{first.name} {asides[0]}" if getattr(item, first.name) else asides[0]
    return f" ({', '.join(asides)})" * bool(asides) + _item(last.kind, getattr(item, last.name))


def _entry(words: Wording, entry: Filled) -> str:
    """Such as '3x Archers (warrior, bow)'."""
    name = entry.text("name") if "name" in entry.facts else ""
    sort = _label(entry.facts[words.sort], entry.values.get(words.sort)) if words.sort else ""
    count = f"{entry.values[COUNT]}x " if COUNT in entry.values else ""
    said = {"name", "notes", *[COUNT] * bool(count)}
    if name:
        called = name if _is_name(words, name) else in_quotes(name)
    elif sort and _is_name(words, sort):
        called, said = sort, said | {words.sort}
    else:
        called = str(capital(words.form.entry_name))
    unsaid = sorted((n for n in entry.written if n not in said), key=lambda n: n == EACH)
    details = [each for n in unsaid for each in _details(words, entry, n)]
    return count + called + f" ({', '.join(details)})" * bool(details)


def _is_name(words: Wording, name: str) -> bool:
    read = _read(words, f"- {name} - 1 pt\n- 3x {name} (notes: x)\n- {name}")
    return _is_plain(name) and [entry.facts.get("name") for entry in read.entries] == [name] * 3


def _details(words: Wording, entry: Filled, name: str) -> Iterator[str]:
    fact, value, label = entry.facts[name], entry.values.get(name), spaced(name)
    if name in entry.typed:
        yield f"{label}: {in_quotes(entry.typed[name])}"
    elif name == EACH:
        yield f"{entry.text(name)} {_pts(value)} each"
    else:
        for item in value if isinstance(value, tuple) else [value]:
            typed = item if isinstance(item, str) else entry.text(name)
            said = _label(fact, item).lower() or typed
            if item is True:
                ways = [label]
            elif fact.default == 0 and isinstance(item, int):
                ways = [f"{item} {label.removesuffix('s') if item == 1 else label}"]
            else:
                ways = [said, f"{label} {said}"]
                if choices_of(fact):  # 'raw pioneers' says more than 'raw'
                    is_telling = str(fact.label).lower().startswith(f"{label} ")
                    ways = [f"{said} {label}s"] * is_telling + ways
            fitting = (way for way in ways if _says(words, way, fact, item))
            yield next(fitting, f"{label}: {_as_piece(typed)}")


def _says(words: Wording, detail: str, fact: Fact, item: object) -> bool:
    entries = _read(words, f"- X ({detail})").entries
    facts = entries[0].facts if entries and _as_piece(detail) == detail else {}
    wanted = (item,) if words.is_list(fact.name) else item
    return facts.keys() == {"name", fact.name} and reads_as(fact.kind, facts[fact.name], wanted)


def _label(fact: Fact, value: object) -> str:
    """A choice as it is shown, if it answers to that."""
    kind = choices_of(fact)
    labels = (str(choice.label) for choice in (kind.choices if kind else ()) if choice.id == value)
    return next((label for label in labels if kind and kind.find(label) == value), "")


@lru_cache(2048)  # as the builder shows the text afresh after every tap
def _read(words: Wording, text: str) -> ListRead:
    reader = TextReader(words, [])
    with suppress(UmpireError):
        reader.whole(list(pasted_lines(text, [])))
    return reader.read


def _is_plain(text: str) -> bool:
    """With nothing that a forum, or we, would take for a mark."""
    line = f"x: {text}"
    is_kept = [each.text for each in pasted_lines(line, [])] == [line]
    return is_kept and not set(text) & set('"=[]<>|\\*_~`')


def _safe(text: str) -> str:
    return text if _is_plain(text) else in_quotes(text)


def _as_piece(text: str) -> str:
    is_whole = len(text) < 100 and pieces(f" {text} ") == [text] and ":" not in text
    return _safe(text) if is_whole and not priced(text)[1] else in_quotes(text)
