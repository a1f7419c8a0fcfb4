"""What a rule may ask of the dice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar, TypeVarTuple

from warumpire.dice.tables import DiceSum, DieTable, needs
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, terms

MOST_DICE = 500
_PASS, _FAIL = terms("pass", "fail")

Result = TypeVar("Result", bound=Hashable)
State = TypeVar("State", bound=Hashable)
Item = TypeVar("Item")
Args = TypeVarTuple("Args")


class Tally(ABC):
    """How many dice of a roll ended on each result: `tally[KILL]`.

    Read only the counts that matter, when they matter: one that is never read costs the odds
    nothing. For the same reason a tally is not hashable, and cannot leave the rule that rolled it.
    """

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    @abstractmethod
    def __getitem__(self, result: str) -> int: ...


class CountedTally(Tally):
    """The tally of dice that have really been thrown."""

    __slots__ = ("_counts",)

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts

    def __getitem__(self, result: str) -> int:
        return self._counts.get(result, 0)


class Dice(ABC):
    """A rule's only source of chance, and the place where it gives its reasons.

    A rule sees the summary of a roll, never its faces. It must be pure: the odds come from running
    it again for every summary that could come up.
    """

    @abstractmethod
    def tally(self, number: int, table: DieTable) -> Tally:
        """Throw `number` dice on a table, and count the results."""

    def tallies(self, shares: Sequence[tuple[int, DieTable]]) -> Sequence[Tally]:
        """Throw a number of dice on a table for each of several targets, each by itself.

        The odds pool the shares that have equal tables, so an outcome may rest only on their sum.
        """
        check_pool(sum(number for number, _table in shares))
        which = _("{roll} (target {n} of {all})", all=len(shares))
        return [
            self.tally(number, table.called(which.given(n=n)) if shares[1:] else table)
            for n, (number, table) in enumerate(shares, 1)
        ]

    def deal(
        self, number: int, table: DieTable, success: str, onward: Sequence[DieTable]
    ) -> Sequence[Tally]:
        """Throw dice, deal those that succeed to each target in turn, and throw them on its table.

        As with `tallies`, an outcome may rest only on their sum.
        """
        passed = self.tally(number, table)[success]
        hands = (len(range(turn, passed, len(onward))) for turn in range(len(onward)))
        return self.tallies(list(zip(hands, onward, strict=True)))

    @abstractmethod
    def total(self, dice: DiceSum, rule: str, purpose: Words) -> int:
        """Throw dice and add them up."""

    def note(self, rule: str, reason: Words) -> None:  # noqa: B027 - only a ruling keeps reasons
        """Give a reason, with the id of the rule behind it."""

    def hand_to(self, role: str) -> None:  # noqa: B027 - only a game has players
        """Say who throws from here on, such as the defender. Until then it is whoever acts."""

    def passes(self, target: int, rule: str, purpose: Words) -> bool:
        """Whether one D6 shows `target` or more."""
        return self.tally(1, needs(target, rule, purpose, _PASS, _FAIL))[_PASS] == 1

    def one(self, table: DieTable) -> str:
        """The result of a single die."""
        tally = self.tally(1, table)
        return next(result for result in table.weights if tally[result])

    def follow(self, sub_rule: Callable[["Dice", *Args], Result], *args: *Args) -> Result:
        """Apply another rule. For the odds it is worked out once, and its equal results merge."""
        return sub_rule(self, *args)

    def repeat(
        self,
        step: Callable[["Dice", State], State],
        state: State,
        *,
        until: Callable[[State], bool],
        at_most: int | None = None,
    ) -> tuple[State, int]:
        """Apply `step` over and over. Gives the last state and the number of rounds.

        For the odds, equal states merge, where a `while` around a roll would explode.
        """
        rounds = 0
        while rounds != at_most and not until(state):
            state = step(self, state)
            rounds += 1
        return state, rounds

    def fold(
        self, step: Callable[["Dice", State, Item], State], state: State, items: Sequence[Item]
    ) -> State:
        """Apply `step` for each item in turn, merging equal states as `repeat` does."""

        def take_next(dice: Dice, so_far: tuple[int, State]) -> tuple[int, State]:
            done, state = so_far
            return done + 1, step(dice, state, items[done])

        (_, state), _ = self.repeat(take_next, (0, state), until=lambda at: at[0] == len(items))
        return state


def check_pool(number: int) -> None:
    if number > MOST_DICE:
        raise UmpireError(
            _("This would roll {n} dice, and the limit is {most} dice.", n=number, most=MOST_DICE)
        )
