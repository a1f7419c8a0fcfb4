"""The state of a rule's page, all of which is in its URL.

`range=7in` is a fact, `vs.range=9in` one of a second situation to compare, and `dice=4,2` the faces
so far.
"""

from collections.abc import Mapping

from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import find_ruling
from warumpire.app.rules.lookup import Lookup
from warumpire.dice import Thrower
from warumpire.errors import UmpireError
from warumpire.render.charts import Charts, charts_of
from warumpire.rulings.answers import Odds, Ruling
from warumpire.rulings.house import House
from warumpire.rulings.origins import Value
from warumpire.web.forms import SituationForm
from warumpire.web.views import rule_url

SECOND = "vs."
_NOT_FACTS = {"vs", "dice", "roll", "edit", "of"}


class Desk:
    def __init__(self, lookup: Lookup, query: Mapping[str, str], house: House) -> None:
        self._ruling, self._house = find_ruling(lookup.rule.id, house), house
        second = {k.removeprefix(SECOND): v for k, v in query.items() if k.startswith(SECOND)}
        first = {k: v for k, v in query.items() if k not in _NOT_FACTS and not k.startswith(SECOND)}
        self.forms = [SituationForm(lookup, first or lookup.example)]
        if second or "vs" in query:
            self.forms.append(SituationForm(lookup, second, SECOND))
        self._of = query.get("of", "")
        self.dice = None if self.comparing else query.get("dice")
        self.faults: list[str] = []
        self.odds: list[Odds] = []
        self.rulings: list[Ruling] = []
        """For each situation that rolls no dice, or whose dice are all given."""
        self.unfinished: desk.Unfinished | None = None

    @property
    def comparing(self) -> bool:
        return len(self.forms) > 1

    @property
    def rolls(self) -> bool:
        return len(self.rulings) < len(self.forms) or any(ruling.dice for ruling in self.rulings)

    @property
    def charts(self) -> Charts:
        return charts_of(*self.odds)

    @property
    def house_values(self) -> list[Value]:
        used = {value.key: value for odds in self.odds for value in odds.house_values}
        return list(used.values())

    def work_out(self, then: Thrower | None = None) -> None:
        """`then` rolls whatever dice the URL does not give."""
        for letter, form in zip("AB", self.forms, strict=False):
            try:
                self.odds.append(desk.odds(self._ruling, form.given, self._house))
                faces = self.dice or ()
                self.rulings.append(
                    desk.resolve(self._ruling, form.given, self._house, faces, ask=then)
                )
            except desk.Unfinished as unfinished:
                self.unfinished = None if self.dice is None else unfinished
            except UmpireError as error:
                which = f"{letter}. " if self.comparing else ""
                self.faults += [which + line for line in form.explain(error)]

    def url(self, **changes: object) -> str:
        query: dict[str, object] = dict(self.forms[0].query())
        if self.comparing:
            query |= self.forms[1].query(SECOND) or {"vs": "1"}
        return rule_url(self._ruling.id, query | {"dice": self.dice} | changes, self._of)

    def url_alone(self, form: SituationForm) -> str:
        return rule_url(self._ruling.id, form.query(), self._of)

    def url_to_compare(self) -> str:
        return self.url(dice=None, edit="b", **(self.forms[0].query(SECOND) or {"vs": "1"}))

    def url_with_face(self, face: int) -> str:
        return self.url(dice=f"{self.dice},{face}" if self.dice else face)

    def url_without_last_face(self) -> str:
        return self.url(dice=(self.dice or "").rpartition(",")[0])
