"""Answers as JSON. `--json` and `/api` give the same documents."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeVar, cast

from typing_extensions import TypedDict  # the kind that pydantic can describe on Python 3.11

from warumpire.app.rules.lookup import Lookup
from warumpire.forces import Report
from warumpire.languages import say
from warumpire.rulings.answers import Odds, Ruling
from warumpire.rulings.facts import Fact
from warumpire.rulings.origins import Origin, Value

D = TypeVar("D")


class ValueDocument(TypedDict):
    key: str
    label: str
    value: Any
    origin: Origin
    page: str
    rule: str


class FactDocument(TypedDict):
    name: str
    label: str
    takes: str
    required: bool
    default: Any


class RuleDocument(TypedDict):
    id: str
    game: str
    title: str
    origin: Origin
    summary: str
    readings: Sequence[str]
    house: Sequence[str]
    ruling: bool
    situation: list[FactDocument]
    outcome: list[str]
    example: dict[str, str]
    values: list[ValueDocument]


class AnswerDocument(TypedDict):
    summary: str
    rule: str
    origin: Origin
    situation: dict[str, Any]
    house_values: list[ValueDocument]
    warnings: Sequence[str]


class StepDocument(TypedDict):
    rule: str
    origin: Origin
    text: str
    faces: Sequence[int]


class RulingDocument(AnswerDocument):
    outcome: dict[str, Any]
    dice: list[int]
    steps: list[StepDocument]


class ChanceDocument(TypedDict):
    value: Any
    chance: float
    fraction: str


class OddsDocument(AnswerDocument):
    exact: bool
    odds: dict[str, list[ChanceDocument]]
    joint: list[ChanceDocument]


class ProblemDocument(TypedDict):
    rule: str
    message: str
    fix: str
    origin: Origin


class LineDocument(TypedDict):
    name: str
    detail: str
    points: int | float


class ReportDocument(TypedDict):
    name: str
    game: str
    legal: bool
    points: int | float
    limit: int | float | None
    summary: str
    problems: list[ProblemDocument]
    lines: list[LineDocument]
    house_values: list[ValueDocument]
    warnings: Sequence[str]


def _document(shape: type[D], source: object, **given: object) -> D:
    """Each key that is not given is the source's attribute of that name."""
    keys = shape.__annotations__
    return cast(D, {key: given[key] if key in given else getattr(source, key) for key in keys})


def rule_document(lookup: Lookup) -> RuleDocument:
    cells = [cell for table in lookup.tables for _name, row in table.rows for cell in row]
    return _document(
        RuleDocument,
        lookup.rule,
        ruling=lookup.is_ruling,
        situation=[_fact(fact) for fact in lookup.facts],
        outcome=list(lookup.outcome),
        example=dict(lookup.example),
        values=_values([*lookup.settings, *(cell for cell in cells if not cell.blank)]),
    )


def ruling_document(ruling: Ruling) -> RulingDocument:
    return _document(
        RulingDocument,
        ruling,
        house_values=_values(ruling.house_values),
        outcome=ruling.outcome._asdict(),
        steps=[_document(StepDocument, step) for step in ruling.steps],
    )


def odds_document(odds: Odds, of: Sequence[str] = ()) -> OddsDocument:
    """Each field's own odds and, if `of` names some fields, their joint odds."""
    return _document(
        OddsDocument,
        odds,
        house_values=_values(odds.house_values),
        odds={field: _chances(odds.of(field)) for field in odds.fields},
        joint=_chances(odds.of(*of)) if of else [],
    )


def report_document(report: Report) -> ReportDocument:
    return _document(
        ReportDocument,
        report,
        problems=[_document(ProblemDocument, problem) for problem in report.problems],
        lines=[_document(LineDocument, line) for line in report.lines],
        house_values=_values(report.house_values),
    )


def _fact(fact: Fact) -> FactDocument:
    default = None if fact.required or fact.default is None else fact.kind.write(fact.default)
    return _document(
        FactDocument, fact, label=say(fact.label), takes=say(fact.kind.describe()), default=default
    )


def _values(values: Sequence[Value]) -> list[ValueDocument]:
    return [
        _document(ValueDocument, each, label=say(each.label), value=each.kind.write(each.value))
        for each in values
    ]


def _chances(chances: dict[Any, Fraction]) -> list[ChanceDocument]:
    return [{"value": v, "chance": float(p), "fraction": str(p)} for v, p in chances.items()]
