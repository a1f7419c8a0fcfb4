"""Using an own rule in any game. Each game says who could, and what the effects do to its books."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from warumpire.engine import (
    Deed,
    Field,
    Form,
    GameState,
    Marker,
    Order,
    Orders,
    Play,
    Stored,
    count,
    switch,
)
from warumpire.engine.bots.tactics import odds
from warumpire.engine.sequence.tape import band_field, bands, measure, range_of, verdict
from warumpire.lengths import Length, measured
from warumpire.messages import _
from warumpire.own_rules.book import OwnBook
from warumpire.own_rules.model import ENEMY, FIRED_ON, OPPONENT, RALLY, SHELTER, OwnRule
from warumpire.own_rules.ruling import MOST_OF_AN_OUTCOME, RANGE, TEXT, effects_in, facts_needed
from warumpire.rulings import Settings, Whole
from warumpire.rulings.facts import read_record
from warumpire.rulings.settings import Reader

WAITING = "own-rule/wait"
"""The key of the question that is asked where a claim would come too late."""


class NamedUnit(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def name(self) -> str: ...


S = TypeVar("S", bound=GameState)
R = TypeVar("R", bound=Settings)
U = TypeVar("U", bound=NamedUnit)


@dataclass
class OwnUses(Stored):
    """What one side has used, by the key of each `OwnUse`."""

    times: dict[str, int] = field(default_factory=dict)
    last: dict[str, int] = field(default_factory=dict)
    """The phase or the turn, as each is used only once in that."""


class OwnUse(NamedTuple, Generic[U]):
    """One rule that a side holds, and a unit that it could be used on."""

    rule: OwnRule
    side: str
    holder: str
    """The id of the support or the unit that has it."""
    unit: U
    origin: Any
    """Whom range and sight are taken from. With none, it is the nearest of the side's troops."""

    @property
    def id(self) -> str:
        return self.unit.id

    @property
    def key(self) -> str:
        return f"{self.holder}/{self.rule.row}"


def times_used(rule: OwnRule, holder: str) -> Marker:
    """Of a side's `OwnUses`."""
    badge = _("{n} of {most} used", most=rule.uses) if rule.uses else _("{n} used")
    return Marker(
        "times", _("Times used"), Whole(0, 999), badge, key=f"{holder}/{rule.row}", id="used"
    )


def spoils_the_shot(effects: Mapping[str, int] | None) -> bool:
    return not {SHELTER, RALLY}.issuperset(effects or ())


class OwnUmpire(ABC, Generic[S, R, U]):
    """It changes nothing until it is given a `Play`, so bots weigh their choices with it too."""

    book: ClassVar[OwnBook]

    def __init__(self, game: S, rules: R) -> None:
        self.game, self.rules = game, rules

    # What each game says

    @abstractmethod
    def used_by(self, side: str) -> OwnUses: ...

    @abstractmethod
    def clock(self) -> int: ...

    @abstractmethod
    def fact(self, key: str, use: OwnUse[U]) -> Any:
        """A condition, or what protects the target. None, if only the players can see it."""

    @abstractmethod
    def centimetres(self, use: OwnUse[U]) -> float:
        """The range, on screen."""

    @abstractmethod
    def spend(self, play: Any, use: OwnUse[U], is_used_up: bool) -> None:
        """It is a secret no longer."""

    @abstractmethod
    def apply(self, play: Any, use: OwnUse[U], effects: Mapping[str, int]) -> None: ...

    def can_take(self, effect: str, amount: int, use: OwnUse[U]) -> float:
        """How much of an effect would tell on the target. Shelter does mostly under fire."""
        return 0.2 if effect == SHELTER and use.rule.when != FIRED_ON else amount

    # What they share

    def triggered(self, *when: str) -> list[OwnRule]:
        """Those that anyone could have, which is public."""
        return [rule for rule in self.book.rules(self.rules.house).values() if rule.when in when]

    def is_ready(self, use: OwnUse[U]) -> bool:
        return self.used_by(use.side).last.get(use.key) != self.clock()

    def is_used_up(self, rule: OwnRule, side: str, holder: str) -> bool:
        return (
            rule.uses is not None and times_used(rule, holder).of(self.used_by(side)) >= rule.uses
        )

    def applies(self, use: OwnUse[U]) -> bool:
        """At a real table, the players offer only what their tape and their eyes allow."""
        rule = use.rule
        if rule.range and self.game.on_screen and self.centimetres(use) > rule.range.cm:
            return False
        is_met = all(self.fact(id, use) is not False for id in rule.only_if)
        return is_met and not any(self.fact(id, use) for id in rule.unless)

    def _known(self, use: OwnUse[U]) -> dict[str, Any]:
        def value(key: str) -> Any:
            return self._range(use) if key == RANGE else self.fact(key, use)

        return {part.attribute: value(part.key) for part in facts_needed(use.rule, self.book.words)}

    def _range(self, use: OwnUse[U]) -> Length | None:
        if not self.game.on_screen:
            return None
        limits = use.rule.band_limits
        furthest = use.rule.range or limits[-1] * 2
        return measured(min(self.centimetres(use), furthest.cm), self.book.words.unit, *limits)

    def situation(self, use: OwnUse[U]) -> Any:
        """On screen."""
        return self.book.ruling(use.rule).situation(**self._known(use))

    def worth(self, use: OwnUse[U]) -> float:
        """The harm that it can be expected to do an enemy, or to spare a friend."""
        situation = self.situation(use) if self.game.on_screen else self._usual(use.rule)
        return self._expected(use.rule, situation, partial(self.can_take, use=use))

    def usual_worth(self, rule: OwnRule) -> float:
        """The same, with no target in mind."""
        return self._expected(rule, self._usual(rule), lambda effect, amount: amount)

    def _usual(self, rule: OwnRule) -> Any:
        ruling = self.book.ruling(rule)
        return read_record(ruling.situation, ruling.example, Reader(self.rules.house))

    def _expected(self, rule: OwnRule, situation: Any, tells: Callable[[str, int], float]) -> float:
        harm = sum(
            chance * self.book.words.effects[id].harm * tells(id, amount)
            for outcome, chance in odds(self.book.ruling(rule), situation, self.rules)
            for id, amount in effects_in(outcome)
        )
        return harm if rule.affects == ENEMY else -harm

    def _asked(self, play: Play, use: OwnUse[U]) -> Any:
        """The same situation, with whatever a real table has to be asked."""
        rule, facts = use.rule, self._known(use)
        ends = [*rule.band_limits, *filter(None, [rule.range])]
        choices = bands(ends, beyond=not rule.range) if rule.band_limits else []
        fields = [
            band_field(choices)
            if part.key == RANGE
            else Field(part.attribute, part.label, part.kind.under(play.house), part.default)
            for part in facts_needed(rule, self.book.words)
            if facts[part.attribute] is None
        ]
        if fields:
            prompt = _("{rule} on {unit}", rule=rule.name, unit=use.unit.name)
            quick = min(len(fields), 2)
            facts |= measure(play, use.side, use.key, prompt, rule.id, *fields, quick=quick)
            facts |= {RANGE: range_of(choices, facts)} if choices else {}
        return self.book.ruling(rule).situation(**facts)

    def _form(self, rule: OwnRule) -> Form[Any]:
        outcome, effects = self.book.ruling(rule).outcome, self.book.words.effects
        fields = [
            switch(id, effect.label)
            if effect.is_flag
            else count(id, effect.label, MOST_OF_AN_OUTCOME)
            for id, effect in effects.items()
            if id in outcome._fields
        ]
        no_text = {TEXT: None} if TEXT in outcome._fields else {}
        return Form.of(lambda **facts: outcome(**facts, **no_text), *fields)

    def carry_out(self, play: Play, use: OwnUse[U]) -> dict[str, int]:
        """Gives its effects."""
        self._note(play, use)
        return self._roll(play, use)

    def _note(self, play: Play, use: OwnUse[U]) -> None:
        used = self.used_by(use.side)
        used.times[use.key], used.last[use.key] = used.times.get(use.key, 0) + 1, self.clock()
        self.spend(play, use, self.is_used_up(use.rule, use.side, use.holder))
        if use.rule.secret:
            play.reveal()

    def _roll(self, play: Play, use: OwnUse[U]) -> dict[str, int]:
        rule, side = use.rule, use.side
        named = {"rule": rule.name, "unit": use.unit.name}
        play.act(rule.id, _("{rule}: it is used on {unit}.", **named), side)
        outcome = play.rule(
            side,
            f"{use.key}/{use.id}",
            _("{rule} on {unit}", **named),
            self.book.ruling(rule),
            lambda: self._asked(play, use),
            self._form(rule),
            roles={OPPONENT: self.game.enemy(side)},
            always_rolled=True,
        )
        self.apply(play, use, effects := dict(effects_in(outcome)))
        return effects

    def by_itself(self, play: Play, uses: Iterable[OwnUse[U]]) -> None:
        """As a turn ends, one use strikes every unit that it applies to, and needs no order."""
        due = [use for use in uses if self.is_ready(use) and self.applies(use)]
        for use in due[:1]:
            self._note(play, use)
        for use in due:
            rule = use.rule
            is_unseen = any(self.fact(id, use) is None for id in (*rule.only_if, *rule.unless))
            if is_unseen or (rule.range and not self.game.on_screen):
                prompt = _("Does {rule} apply to {unit}?", rule=rule.name, unit=use.unit.name)
                if not verdict(play, use.side, f"{use.key}/{use.id}", prompt, rule.id, True):
                    continue
            self._roll(play, use)

    def react(
        self, play: Play, side: str, deeds: Iterable[Deed], asks: bool = False
    ) -> dict[str, int] | None:
        """A side's chance to claim one. Play stops only if it `asks`, or for a player whom the
        computer would leave no time."""
        menu = Orders(play).add(*deeds)
        if asks or (menu and play.waits_for(side, WAITING)):
            prompt = _("Use one of your own rules?")
            menu.of(side, NoOwnRule())
            use = menu.pick(side, WAITING, prompt, self.book.rule, secret=True).target
        else:
            use = deed.target if (deed := menu.claimed(side, "own-rule")) else None
        return self.carry_out(play, use) if use else None


class NoOwnRule(Order[Any, Any]):
    id, label = "pass", _("Let it pass")
