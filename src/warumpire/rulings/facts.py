"""Records that players fill in: the situation of a ruling, or a line of a force file.

A record is a frozen dataclass whose fields are made by `fact`. Its flags, its form, its JSON schema
and its page of the reference all come from that one declaration.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any, NamedTuple, TypeVar, cast

from warumpire.errors import Faults, UmpireError
from warumpire.messages import Words, _, verbatim
from warumpire.rulings.kinds import Kind, Tables
from warumpire.rulings.settings import REQUIRED, Reader
from warumpire.words import fold, known_word, without_overrides

T = TypeVar("T")


class Usually(NamedTuple):
    """A default that is one of the game's settings, and so follows the house rules."""

    key: str
    otherwise: Any = None
    """For a setting of a supplement that is not installed."""

    def value(self, read: Callable[[str], Any]) -> Any:
        try:
            return read(self.key)
        except KeyError:
            return self.otherwise


@dataclass(frozen=True)
class Fact:
    kind: Kind[Any]
    label: Words
    default: Any
    help: str
    more: bool
    instead_of: str
    also: tuple[str, ...]
    name: str = ""
    group: str = ""

    @property
    def required(self) -> bool:
        return self.default is REQUIRED


def fact(
    kind: Kind[T],
    label: Words,
    default: T | Usually | None = REQUIRED,
    *,
    help: str = "",
    more: bool = False,
    instead_of: str = "",
    also: tuple[str, ...] = (),
) -> Any:
    """A field of a record.

    `more` tucks a seldom-used fact away on forms. `instead_of` names another fact: exactly one of
    the two must be given. `also` lists other names that it may be typed under.
    """
    fixed = MISSING if default is REQUIRED or isinstance(default, Usually) else default
    return field(
        default=fixed, metadata={Fact: Fact(kind, label, default, help, more, instead_of, also)}
    )


def part(record: type[T]) -> Any:
    """A record within a record. Its facts are typed with the field's name first: `attacker_men`."""
    return field(metadata={"part": record})


_DECLARED: dict[type[Any], list[Fact]] = {}


def _declared(record: type[Any]) -> list[Fact]:
    if record not in _DECLARED:
        _DECLARED[record] = list(_flattened(record))
    return _DECLARED[record]


def _flattened(record: type[Any]) -> Iterator[Fact]:
    for each in fields(record):
        if inner := each.metadata.get("part"):
            for fact in _flattened(inner):
                yield replace(fact, name=f"{each.name}_{fact.name}", group=each.name)
        else:
            yield replace(each.metadata[Fact], name=each.name)


def names_of(record: type[Any]) -> list[str]:
    return [fact.name for fact in _declared(record)]


def fact_named(record: type[Any], typed: object) -> str:
    other_names = {fold(other): fact.name for fact in _declared(record) for other in fact.also}
    return other_names.get(fold(str(typed))) or known_word(typed, names_of(record), _("known here"))


def facts_of(record: type[Any], tables: Tables) -> list[Fact]:
    """A record's facts, with the choices and defaults of the rules in force."""
    return [
        replace(
            fact,
            kind=fact.kind.under(tables),
            default=d.value(tables.peek) if isinstance(d := fact.default, Usually) else d,
        )
        for fact in _declared(record)
    ]


def values_of(record: Any) -> Iterator[tuple[str, Any]]:
    """The name and value of each fact in a filled record."""
    for fact in _declared(type(record)):
        holder = getattr(record, fact.group) if fact.group else record
        yield fact.name, getattr(holder, fact.name.removeprefix(f"{fact.group}_"))


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and not without_overrides(raw).strip())


def read_plain(record: type[T], given: Mapping[str, object]) -> T:
    """For a record none of whose facts depends on the rules in force."""
    return read_record(record, given, None)


def read_record(record: type[T], given: Mapping[str, object], reader: Reader | None) -> T:
    """Fill a record from what a player typed, or refuse it with every fault at once."""
    facts = {fact.name: fact for fact in _declared(record)}
    faults = Faults()
    typed: dict[str, object] = {}
    for key, raw in given.items():
        with faults.noting():
            name = fact_named(record, key)
            if name in typed:
                raise UmpireError(_("{name} is given twice.", name=verbatim(name)))
            if not is_blank(raw):
                typed[name] = raw
    values = {}
    for name, fact in facts.items():
        with faults.noting(name):
            values[name] = _value(fact, typed, reader)
    faults.raise_any()
    return cast("T", _assembled(record, values))


def _value(fact: Fact, typed: Mapping[str, object], reader: Reader | None) -> Any:
    is_read = fact.required or fact.name in typed
    kind = fact.kind.under(reader.book) if reader and is_read else fact.kind
    if fact.instead_of and (fact.name in typed) == (fact.instead_of in typed):
        text = _("missing. Give either this or {other}.")
        if fact.name in typed:
            text = _("only one is needed. Give either this or {other}.")
        raise UmpireError(text.given(other=verbatim(fact.instead_of)))
    if fact.name in typed:
        return kind.read(typed[fact.name])
    if fact.required:
        raise UmpireError(_("missing. It takes {form}.", form=kind.describe()))
    if reader and isinstance(fact.default, Usually):
        return fact.default.value(reader.read)
    return fact.default


def _assembled(record: type[Any], values: Mapping[str, Any], prefix: str = "") -> Any:
    return record(
        **{
            each.name: _assembled(inner, values, f"{each.name}_")
            if (inner := each.metadata.get("part"))
            else values[prefix + each.name]
            for each in fields(record)
        }
    )
