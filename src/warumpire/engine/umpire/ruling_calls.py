"""A ruling in the middle of a game. It is rolled for, or the players give its outcome."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from warumpire.dice import DiceNote, Handful, LoggedDice, entry_for, rehearse, what_to_roll
from warumpire.engine.asking.questions import OK, Answer, Field, Option, Question
from warumpire.engine.asking.rolls import APP, FACES, SUMMARY, WAYS, Roll, summary_fields
from warumpire.engine.history.log import Event
from warumpire.engine.history.records import DICE, METHOD, OUTCOME, Throw
from warumpire.engine.history.replay import Misfit
from warumpire.engine.state import Luck
from warumpire.engine.umpire import luck
from warumpire.engine.umpire.umpire import Umpire
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, capital, joined
from warumpire.rulings import Declaration
from warumpire.rulings.measures import summary
from warumpire.rulings.origins import Origin

O = TypeVar("O")  # noqa: E741

ROLLED, ENTERED, AGREED = "rolled", "entered", "agreed"
"""How a ruling is made: with dice, by its outcome from players who roll, or by overruling."""

OVER = "over"

_ENTER = Option(OUTCOME, _("Skip the dice, and give the outcome"), aside=True)
_SKIP = Option(OUTCOME, _("We will roll this ourselves"), aside=True)
_WORK_OUT = Option("work-out", _("Work it out for us"), aside=True)


@dataclass(frozen=True)
class Form(Generic[O]):
    """How players enter the outcome of a ruling."""

    fields: Sequence[Field]
    read: Callable[[Mapping[str, Any]], O]
    quick: Sequence[str] = ()
    detail: Words = ""
    check: Callable[[Answer], object] | None = None
    to_roll: Callable[[], Words] | None = None
    """Says what to throw. Without it that is what the ruling throws, if it takes no measuring."""

    @classmethod
    def of(cls, outcome: Callable[..., O], *fields: Field, detail: Words = "") -> "Form[O]":
        """A form whose fields are the outcome's own. The first two are picked with one tap."""
        quick = [each.name for each in fields if not each.more][:2]
        return cls(fields, lambda facts: outcome(**facts), quick, detail)


class _OutcomeWanted(Exception):
    pass


@dataclass
class Call:
    umpire: Umpire[Any, Any]
    side: str
    key: str
    prompt: Words
    ruling: Declaration[Any, Any, Any]
    situation: Any
    """Or a function that measures it."""
    form: Form[Any] | None
    roles: Mapping[str, str]
    always_rolled: bool
    secret: bool
    app_has_rolled: bool = False
    _handfuls: dict[str, int] = field(default_factory=dict)

    def make(self) -> Any:
        umpire, label = self.umpire, "" if self.secret or not self.form else self.prompt
        method = umpire.script.settle(METHOD, self.side, self.key, self._usual_method, label)
        if method == ENTERED and self._is_foregone():
            method = ROLLED
        while True:
            if method == ROLLED:
                try:
                    return self._announced(self._roll(), "")
                except _OutcomeWanted:
                    method = ENTERED if self._usually_entered else AGREED
            if method == ENTERED:
                umpire.rolled(self.prompt)
            if self.form is None:
                return None
            if answer := self._ask_outcome(self.form):
                return self._announced(self.form.read(answer.facts), method)
            method = ROLLED

    @property
    def _usually_entered(self) -> bool:
        """The supplements' rolls stay with the app, even if the players roll the rest."""
        ours = self.umpire.origins[self.ruling.id] in {Origin.SUPPLEMENT, Origin.READING}
        return not (ours or self.always_rolled or self._is_the_solo_opponents_alone)

    @property
    def _is_the_solo_opponents_alone(self) -> bool:
        """The app rolls whatever takes no tape, and none of the player's dice."""
        takes_a_tape = self.form is None or callable(self.situation)
        return self.umpire.game.is_solo(self.side) and not (takes_a_tape or self.roles)

    def _usual_method(self) -> str:
        is_needed = self.umpire.game.on_screen and not self.form
        light = self.umpire.table.light and not is_needed
        return ENTERED if light and self._usually_entered else ROLLED

    def _roll(self) -> Any:
        situation = self.situation
        if callable(situation):
            situation = self.umpire.measuring(situation, self.ask)
        dice = _PlayersDice(self, situation)
        try:
            return self.ruling(dice, situation, dice.rules)
        except _Refused as refused:
            raise refused.error from None
        except UmpireError as error:  # as after a correction; the game must go on
            self.umpire.say("", _("The app cannot rule on this. {why}", why=error))
            raise _OutcomeWanted from None

    def ask(self, question: Question) -> Answer:
        """A question on the way to a ruling has a way out, to its outcome.

        That closes with the app's first die, or a player could throw away a roll that he disliked.
        """
        if self.app_has_rolled or (self.umpire.game.on_screen and not self.form):
            return self.umpire.put(question)
        options = (*question.options, _ENTER if self.form else _SKIP)
        answer = self.umpire.put(replace(question, options=options))
        if answer.option == OUTCOME:
            raise _OutcomeWanted
        return answer

    def _ask_outcome(self, form: Form[Any]) -> Answer | None:
        question = Question(
            self.side,
            self.key,
            self.prompt,
            (OK, _WORK_OUT),
            form.fields,
            OUTCOME,
            self.ruling.id,
            joined([self._to_roll(form), form.detail]),
            form.quick,
            self.secret,
            form.check,
        )
        answer = self.umpire.put(question)
        return None if answer.option == _WORK_OUT.id else answer

    @cached_property
    def _rehearsed(self) -> list[Handful] | None:
        """What the ruling would throw, unless it takes measuring or the app cannot rule on it."""
        if self.form is None or callable(self.situation):
            return None
        try:
            return rehearse(self.ruling, self.situation, self.umpire.settings_for(self.ruling))
        except UmpireError:
            return None

    def _is_foregone(self) -> bool:
        """Whether no die could alter the outcome, which a real table is then not asked for."""
        if self.umpire.game.on_screen or self._rehearsed is None:
            return False
        return all(handful.is_foregone for handful in self._rehearsed)

    def _to_roll(self, form: Form[Any]) -> Words:
        try:
            return form.to_roll() if form.to_roll else what_to_roll(self._rehearsed or ())
        except UmpireError:  # the players must rule on it
            return ""

    def _announced(self, outcome: Any, method: str) -> Any:
        if not self.umpire.is_heard(self.ruling.id):
            return outcome
        told = {"what": self.prompt, "outcome": summary(outcome)}
        text = _("{what:capital}: {outcome}.", **told)
        if method == AGREED:
            text = _("{what:capital}, as agreed: {outcome}.", **told)
        event = Event(text, "result", self.ruling.id, side=self.side)
        facts = json.dumps(outcome, default=str)
        self.umpire.tell(replace(event, secret=self.secret, manual=bool(method), outcome=facts))
        return outcome

    def next_key(self, owner: str) -> str:
        self._handfuls[owner] = self._handfuls.get(owner, 0) + 1
        return f"{self.key}/{self._handfuls[owner]}"


class _Refused(Exception):
    """A bad answer, on its way out through a rule whose own refusals are dealt with otherwise."""

    def __init__(self, error: UmpireError) -> None:
        self.error = error


def _may_stand(handful: Handful, thrown: Any) -> bool:
    """A player who is asked for another number of dice rolls them afresh, in plain view."""
    faces = [*thrown[FACES], *thrown.get(OVER, ())]
    fits = thrown["way"] == APP or len(faces) == handful.number
    return fits and all(face <= handful.sides for face in faces)


class _PlayersDice(LoggedDice):
    """Each handful has an owner, is asked for, and may be repeated by a card."""

    def __init__(self, call: Call, situation: Any) -> None:
        super().__init__(call.umpire.table.throw)
        self._call, self._umpire = call, call.umpire
        self._owner = call.side
        self._ways: dict[str, str] = {}
        """How each side gave its last handful. One tap of the app's dice serves a whole ruling."""
        self._situation, self.rules = situation, self._umpire.settings_for(call.ruling)

    def hand_to(self, role: str) -> None:
        self._owner = self._call.roles.get(role, self._call.side)

    def record(self, entry: DiceNote) -> None:
        if self._umpire.is_heard(entry.rule):
            self._tell(Event(entry.text, "reason", entry.rule, side=self._call.side))

    def _tell(self, event: Event) -> None:
        self._umpire.tell(replace(event, secret=self._call.secret), self.rules.reader.unofficial())

    def thrown(self, handful: Handful) -> Sequence[int]:
        """It is logged as it lands, before any card can repeat it."""
        if not self._umpire.game.on_screen and handful.is_foregone:
            told = entry_for(handful, (1,) * handful.number)
            self.note(told.rule, joined([told.text, _("It takes no roll.")]))
            return told.faces
        key = self._call.next_key(self._owner)
        faces = self._land(handful, key)
        if self._call.secret or self._umpire.ruleset.after_roll is None:
            return faces
        about = _("{roll} ({side})", roll=handful, side=self._umpire.game.names[self._owner])
        throw = Throw(self._owner, handful.rule, luck.of(handful, faces))
        if self._umpire.rolled(about, throw):
            faces = self._land(handful, f"{key}/again")
        return faces

    def _land(self, handful: Handful, key: str) -> tuple[int, ...]:
        umpire, owner = self._umpire, self._owner
        thrown = self._without_asking(handful, key) or self._asked(handful, key)
        thrown = umpire.script.settle(DICE, owner, key, thrown, handful.words, self._call.secret)
        faces, way = tuple(thrown[FACES]), thrown["way"]
        if len(faces) != handful.number or not all(0 < face <= handful.sides for face in faces):
            raise Misfit
        self._ways[owner] = way
        self._call.app_has_rolled |= way == APP
        if not self._call.secret:
            so_far = umpire.game.luck.get(owner) or umpire.game.luck.setdefault(owner, Luck())
            luck.tally(so_far, handful, faces, way != SUMMARY)
        if not umpire.is_heard(handful.rule):
            return faces
        rule, text, _, sides, duds = entry_for(handful, faces)
        event = Event(text, "roll", rule, side=owner, manual=way != APP)
        if way != SUMMARY:
            event = replace(event, faces=faces, sides=sides, duds=tuple(sorted(duds)))
        self._tell(event)
        return faces

    def _without_asking(self, handful: Handful, key: str) -> Callable[[], Any] | None:
        table, upcoming = self._umpire.table, self._umpire.script.upcoming
        if upcoming:
            return (lambda: upcoming.value) if upcoming.kind == DICE else None
        if table.spare and (earlier := table.reuse(self._owner, key, partial(_may_stand, handful))):
            return self._by_app(handful, earlier) if earlier["way"] == APP else lambda: earlier
        by_app = table.rolls_unasked or self._ways.get(self._owner) == APP
        by_app |= self._umpire.game.is_solo(self._owner)
        return self._by_app(handful) if by_app else None

    def _by_app(self, handful: Handful, earlier: Mapping[str, Any] = {}) -> Callable[[], Any]:
        """Dice thrown `earlier` stand one by one, and any that are over stay with them."""

        def thrown() -> dict[str, Any]:
            faces = [*earlier.get(FACES, ()), *earlier.get(OVER, ())]
            if (lacking := handful.number - len(faces)) > 0:
                faces += self._umpire.table.throw(
                    handful._replace(number=lacking) if faces else handful
                )
            over = {OVER: faces[handful.number :]} if lacking < 0 else {}
            return {"way": APP, FACES: faces[: handful.number], **over}

        return thrown

    def _asked(self, handful: Handful, key: str) -> Callable[[], Any]:
        fields = summary_fields(handful)
        stakes = self._umpire.stakes(self._call.ruling, self._situation)
        question = Roll(
            self._owner,
            key,
            capital(self._call.prompt),
            WAYS,
            fields,
            "roll",
            handful.rule,
            _("Roll {roll}.", roll=handful),
            [each.name for each in fields] if len(fields) == 1 else (),
            self._call.secret,
            handful=handful,
            stakes=None if self._ways or self._call.secret else stakes,
        )
        try:
            answer = self._call.ask(question)
        except UmpireError as error:
            raise _Refused(error) from None
        if answer.option == APP:
            return self._by_app(handful)
        return lambda: {"way": answer.option, FACES: answer.facts[FACES]}
