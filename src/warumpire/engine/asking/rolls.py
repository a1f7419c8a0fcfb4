"""Asking for a handful of dice: the app's, a player's faces, or just their summary."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from warumpire.dice import Handful, TypedFaces, read_faces
from warumpire.engine.asking.previews import Stakes
from warumpire.engine.asking.questions import OPTION, Answer, Field, Option, Question, count, pick
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, capital
from warumpire.numerals import percent
from warumpire.words import dice_count

APP, FACES, SUMMARY = "app", "faces", "summary"
WAYS = (
    Option(APP, _("Roll for me")),
    Option(FACES, _("My dice"), aside=True),
    Option(SUMMARY, _("Just the result"), aside=True),
)


@dataclass(frozen=True, kw_only=True)
class Roll(Question):
    handful: Handful
    stakes: Stakes | None = None
    """Only for a ruling's first handful, as its odds change with every die."""

    def read(self, raw: object) -> Answer:
        """As any answer, or a list of faces. Facts with no option are taken for a summary."""
        if isinstance(raw, list):
            raw = {FACES: raw}
        if isinstance(raw, Mapping) and FACES in raw:
            if raw.get(OPTION, FACES) != FACES or set(raw) - {OPTION, FACES}:
                raise UmpireError(_("faces: give them alone, with no other option and no summary."))
            return Answer(FACES, {FACES: self._typed(raw[FACES])})
        if isinstance(raw, Mapping) and raw:
            raw = {OPTION: SUMMARY, **raw}
        answer = super().read(raw)
        if answer.option == FACES:
            raise UmpireError(_("faces: missing. Give {n} of them.", n=self.handful.number))
        if answer.option == SUMMARY:
            return Answer(SUMMARY, {**answer.facts, FACES: _faces_like(self.handful, answer.facts)})
        return answer

    def _typed(self, raw: object) -> list[int]:
        faces = read_faces(raw)
        if len(faces) != self.handful.number:
            raise UmpireError(
                _(
                    "faces: that is {dice}, and the roll is {roll}.",
                    dice=dice_count(len(faces)),
                    roll=self.handful,
                )
            )
        return list(TypedFaces(faces)(self.handful))

    def write(self, answer: Answer) -> dict[str, Any]:
        if answer.option == FACES:
            return dict(answer.facts)
        return super().write(answer) if answer.option == SUMMARY else {OPTION: answer.option}

    def suggestions(self) -> list[Any]:
        return [APP]


def summary_fields(handful: Handful) -> list[Field]:
    """What the rule reads from a handful: its total, its one result, or a count of each result."""
    table, number = handful.table, handful.number
    if table is None:
        return [count("total", _("Total"), number * handful.sides, least=number)]
    results = {result: capital(table.name_of(result)) for result in table.results}
    if number == 1:
        return [pick("result", _("Result"), results)]
    return [count(id, label, number) for id, label in results.items() if id != table.dud]


def _faces_like(handful: Handful, summary: Mapping[str, Any]) -> list[int]:
    """Faces that have this summary. They stand in for the real ones, and are never shown."""
    table, number = handful.table, handful.number
    if table is None:
        each, odd = divmod(summary["total"], number)
        return [each + (die < odd) for die in range(number)]
    counts = Counter([summary["result"]]) if number == 1 else Counter(summary)
    rest = number - counts.total()
    if rest < 0 or (rest and table.dud not in table.results):
        raise UmpireError(
            _("That accounts for {dice}, of {n}.", dice=dice_count(counts.total()), n=number)
        )
    counts[table.dud] += rest
    return [table.results.index(result) + 1 for result in counts.elements()]


def chances(handful: Handful) -> Iterator[Words]:
    """The odds of one handful by itself."""
    table, number = handful.table, handful.number
    if table is None:
        most = number * handful.sides
        mean = (number + most) / 2
        yield _("From {n} to {most}, and {mean:g} on average", n=number, most=most, mean=mean)
        return
    for result, faces in Counter(table.results).items():
        each = Fraction(faces, handful.sides)
        odds = _("{result:capital}: {chance}", result=table.name_of(result), chance=percent(each))
        if number == 1:
            yield odds
        elif result != table.dud:
            yield _("{odds} a die, {mean:.1f} on average", odds=odds, mean=float(each * number))
