"""What a sequence of play may ask for. No rule knows who, or what, will answer."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from warumpire.board.scene import DrawnAttack
from warumpire.dice import Dice, DiceNote, Handful, LoggedDice, Thrower
from warumpire.engine.asking.previews import Stakes
from warumpire.engine.asking.questions import Answer, Option, Question
from warumpire.engine.history.log import Event
from warumpire.engine.history.records import DICE, MEASURED, REVEAL, Claim, Record, Throw
from warumpire.engine.history.reminders import Reminder
from warumpire.engine.history.replay import Given, Misfit, Script
from warumpire.engine.state import GameState, Result
from warumpire.engine.umpire.players import Decision, Moment, Player, SoloPlayer
from warumpire.engine.umpire.rulebook import Rulebook
from warumpire.messages import Words, _
from warumpire.rulings import Declaration, Settings
from warumpire.rulings.origins import Origin, Reason, Value, origin_of
from warumpire.rulings.settings import Reader

R = TypeVar("R", bound=Settings)
S = TypeVar("S", bound=GameState)
T = TypeVar("T")
GAME_OVER = "game-over"


@dataclass
class Conditions:
    """How this table plays. A step consults it only for what it has not yet recorded."""

    throw: Thrower
    light: bool
    rolls_unasked: bool = False
    spare: list[Record] = field(default_factory=list)
    """The step's spare dice, of which a run uses up those whose roll recurs."""
    players: Mapping[str, Player] = field(default_factory=dict)
    """The sides that bots play."""
    step: int = 0

    def reuse(self, seat: str, key: str, fits: Callable[[Any], bool]) -> Any:
        """The value of the first spare dice of this roll, if there are any that fit."""
        for record in self.spare:
            if (record.seat, record.key) == (seat, key) and fits(record.value):
                self.spare.remove(record)
                return record.value
        return None


class Procedures(Protocol):
    """What the umpire needs of a game's ruleset."""

    @property
    def settings(self) -> type[Any]: ...

    @property
    def ground(self) -> Callable[[Any], Any]: ...

    @property
    def after_roll(self) -> Callable[[Any, Words, Throw | None], bool] | None: ...

    @property
    def solo(self) -> Callable[[Any], SoloPlayer] | None: ...


class Umpire(Generic[S, R]):
    """Lasts for one run of one step. A step must use no clock, no I/O and no other dice."""

    def __init__(
        self,
        ruleset: Procedures,
        rulebook: Rulebook,
        game: S,
        script: Script,
        table: Conditions,
    ) -> None:
        self.ruleset = ruleset
        self.rulebook = rulebook
        self.game = game
        self.script = script
        self.table = table
        self.events: list[Event] = []
        self.reminders: list[Reminder] = []
        self._ask: Callable[[Question], Answer] = self.put
        self.open_rulebook()

    def open_rulebook(self) -> None:
        self.house = self.rulebook.house(self.game.house)
        self.origins = self.rulebook.origins(self.house)
        self.rules: R = self.ruleset.settings(Reader(self.house))

    # Telling

    def tell(self, event: Event, values: Iterable[Value] | None = None) -> None:
        """`values` are those that it rested on, where that is known."""
        origin = None
        if event.rule:
            usual = self.origins[event.rule]
            used = self.house.changes() if values is None else values
            origin = origin_of(event.text, event.rule, usual, used)
            if values is None and origin is Origin.CHECKED and not usual.official:
                origin = usual  # it may rest on the rule's other values, which nobody has checked
        self.events.append(replace(event, origin=origin))

    def is_heard(self, rule: str) -> bool:
        """Whether a line under this rule is worth wording. In a playout nobody reads the log."""
        return True

    def say(self, rule: str, text: Words, side: str = "", *, secret: bool = False) -> None:
        if self.is_heard(rule):
            self.tell(Event(text, "note", rule, side=side, secret=secret))

    def act(self, rule: str, text: Words, side: str, attack: DrawnAttack | None = None) -> None:
        """Tell what a side has chosen to do. The board shows an `attack`."""
        if self.is_heard(rule):
            self.tell(Event(text, "action", rule, side=side, attack=attack))

    def heading(self, text: Words, side: str = "") -> None:
        self.tell(Event(text, "heading", side=side))

    def reveal(self) -> None:
        """A secret has come out, so no undo may pass this point."""
        self.script.settle(REVEAL, "", "", lambda: None)

    def remind(self, reminder: Reminder) -> None:
        self.reminders.append(reminder)

    def finish(self, rule: str, winner: str | None, why: Words) -> None:
        self.reveal()
        self.alert_solo(GAME_OVER)
        self.game.result = Result(winner, why)
        self.tell(
            Event(
                _("{verdict}. {why}", verdict=self.game.verdict, why=why),
                "result",
                rule,
                side=winner or "",
            )
        )

    # Asking

    def put(self, question: Question) -> Answer:
        if self.game.is_solo(question.seat):
            return self._solo.answer(question)
        [(answer, why)] = self.script.answers([question])
        self._think_aloud(question.seat, why)
        return answer

    def ask(self, question: Question) -> Answer:
        return self._ask(question)

    def together(self, questions: Sequence[Question]) -> list[Answer]:
        """Ask each side at once."""
        if self.game.solo and any(self.game.is_solo(each.seat) for each in questions):
            return [self.put(each) for each in questions]
        answers = self.script.answers(questions)
        for question, (_answer, why) in zip(questions, answers, strict=True):
            self._think_aloud(question.seat, why)
        return [answer for answer, _ in answers]

    @property
    def _solo(self) -> SoloPlayer:
        assert self.ruleset.solo, "Only a game that has a solo opponent is begun with one."
        return self.ruleset.solo(self)

    def alert_solo(self, event: str, subject: Any = None) -> None:
        if self.game.solo:
            self._solo.notice(event, subject)

    def _think_aloud(self, side: str, why: Words) -> None:
        if why:
            self.tell(Event(why, "thought", side=side))

    def moment(self, side: str, key: str) -> Moment:
        return Moment(
            side, self.game, self.rules, f"{self.table.step}/{key}/{self.script.tag(side)}", self
        )

    def bots_answer(self, question: Question) -> Given:
        player, side = self.table.players[question.seat], question.seat
        return _given(side, player.answer(self.moment(side, question.key), question))

    def choose(
        self,
        side: str,
        key: str,
        prompt: Words,
        among: Mapping[str, Words],
        rule: str,
        on_board: bool = False,
    ) -> str:
        """One of some ids, given with their labels. It is not asked if there is only one."""
        if len(among) == 1:
            return next(iter(among))
        options = [Option(id, label, on=id * on_board) for id, label in among.items()]
        return self.ask(Question(side, key, prompt, options, rule=rule)).option

    def window(
        self,
        side: str,
        name: str,
        claims: Sequence[Claim],
        brief: bool = False,
        hindsight: bool = False,
    ) -> str | None:
        """The id of the claim that a side makes at this moment, if any.

        Play never stops for it, so it betrays nothing. A claim comes afterwards, and the step is
        then run again from here.
        """

        if self.game.is_solo(side):
            return self._solo.claim(claims) if claims else None

        def at_once(key: str) -> Given | None:
            player = self.table.players.get(side)
            decision = player and player.claim(self.moment(side, key), claims)
            return _given(side, decision) if decision else None

        claimed = self.script.window(side, name, claims, brief, hindsight, at_once)
        if claimed is None:
            return None
        self._think_aloud(side, claimed.label)
        return str(claimed.value)

    def waits_for(self, side: str, key: str) -> bool:
        """Whether to ask a player what he could claim, as the computer would leave him no time.

        The pause tells a bot nothing.
        """
        return self._is_there_to_ask(side, key) and bool(self.script.upcoming or self.table.players)

    def _is_there_to_ask(self, side: str, key: str) -> bool:
        """A step that is read back goes by whether it has the answer, and needs no list of bots."""
        if self.game.is_solo(side):
            return False
        if upcoming := self.script.upcoming:
            return (upcoming.seat, upcoming.key) == (side, key)
        return side not in self.table.players

    def instead_of_rolling(
        self, side: str, name: str, prompt: Words, rule: str, claims: Sequence[Claim]
    ) -> str | None:
        """A claim that both sides know could be made. On screen the dice would not wait for it."""
        key = f"{name}/instead"
        if not (claims and self.game.on_screen and self._is_there_to_ask(side, key)):
            return self.window(side, name, claims, brief=True)
        options = [Option("roll", _("Roll")), *(Option(each.id, each.label) for each in claims)]
        picked = self.ask(Question(side, key, prompt, options, rule=rule)).option
        return None if picked == "roll" else picked

    def draw(self, side: str, key: str, among: int) -> int:
        """A blind pick from 0 up to `among`, as from a shuffled deck."""

        def drawn() -> int:
            earlier: int | None = self.table.reuse(side, key, lambda pick: pick in range(among))
            return (
                self.table.throw(Handful("", "", 1, among))[0] - 1 if earlier is None else earlier
            )

        if (pick := self.script.settle(DICE, side, key, drawn, secret=True)) not in range(among):
            raise Misfit
        return int(pick)

    def measured(self, side: str, key: str, work_out: Callable[[], Any]) -> Any:
        """Geometry that is worked out once and recorded, as JSON."""
        return self.script.settle(MEASURED, side, key, work_out)

    # Ruling

    def stakes(self, ruling: Declaration[Any, Any, Any], situation: Hashable) -> Stakes:
        return Stakes(ruling, situation, self.rulebook.settings_for(ruling.id), self.house)

    def settings_for(self, ruling: Declaration[Any, Any, Any]) -> Settings:
        """With nothing read yet, so that the log can say which values this ruling rested on."""
        return self.rulebook.settings_for(ruling.id)(Reader(self.house))

    def measuring(self, find: Callable[[], T], ask: Callable[[Question], Answer]) -> T:
        self._ask = ask
        try:
            return find()
        finally:
            self._ask = self.put

    def rolled(self, about: Words, throw: Throw | None = None) -> bool:
        """Whether a roll that has just been made is to be repeated."""
        after_roll = self.ruleset.after_roll
        return after_roll is not None and after_roll(self, about, throw)

    def reasons(self, side: str = "", quiet: bool = False, about: Words = "") -> Dice:
        """Dice for a rule that rolls none. Unless `quiet`, they pass its reasons on to the log.

        A rule knows no names, so `about` says whom its reasons concern, if no action has just done.
        """
        return no_dice() if quiet else _Reasons(self, side, about)


def _given(side: str, decision: Decision) -> Given:
    return Given(side, decision.answer, "" if decision.is_secret else decision.why)


def no_dice() -> Dice:
    """For a rule that rolls none, and whose reasons nobody wants."""
    return LoggedDice(_no_dice)


def _no_dice(handful: Handful) -> Sequence[int]:
    raise RuntimeError(f"{handful} must be rolled through Play.rule.")


class _Reasons(LoggedDice):
    def __init__(self, umpire: Umpire[Any, Any], side: str, about: Words) -> None:
        super().__init__(_no_dice)
        self._umpire, self._side, self._about = umpire, side, about

    def record(self, entry: DiceNote) -> None:
        if not self._umpire.is_heard(entry.rule):
            return
        text = entry.text
        if self._about:
            named = _("{unit}: {reason}", unit=self._about, reason=text)
            text = text.origin.says(named) if isinstance(text, Reason) else named
        self._umpire.tell(Event(text, "reason", entry.rule, side=self._side))
