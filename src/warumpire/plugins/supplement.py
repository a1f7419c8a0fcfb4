"""A few pages of rules on top of a game."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from warumpire.dice import Dice
from warumpire.forces import Audit
from warumpire.messages import _
from warumpire.plugins import hooks
from warumpire.plugins.package import Package
from warumpire.rulings import YES_NO, Declaration, Setting, Settings, ruling
from warumpire.rulings.prose import Rule
from warumpire.rulings.settings import Book

if TYPE_CHECKING:
    from warumpire.engine import GameState

C = TypeVar("C", bound=hooks.UnderRules)
R = TypeVar("R", bound=Settings)
S = TypeVar("S", bound=Hashable)
O = TypeVar("O", bound=Hashable)  # noqa: E741
T = TypeVar("T")
P = ParamSpec("P")

Keeps = Callable[[T], T]


@dataclass(frozen=True, kw_only=True, eq=False)
class Supplement(Package):
    """Its `settings` are a subclass of those of the game that it extends.

    Its modules `rules` and `force` are loaded at once, and `play`, `bots` and `paper` when needed.
    """

    id: str
    rule: str
    """The one that its switch is listed under."""
    rulings: list[Declaration[Any, Any, Any]] = field(default_factory=list)
    entries: list[type] = field(default_factory=list)
    states: list[Callable[["GameState"], object]] = field(default_factory=list)
    written: Callable[[Book], Iterable[tuple[Rule, Declaration[Any, Any, Any]]]] = lambda house: ()
    """The rules that it makes from those in force, each with its ruling."""
    is_named_by: Callable[[Any, Book], bool] = lambda entry, house: False
    """Whether an entry of a force has taken something of it, in one of the game's own facts."""

    @property
    def switch(self) -> str:
        """The key of the setting that turns it on and off."""
        return f"{self.settings.game}.use-{self.id}"

    def switch_setting(self) -> Setting[bool]:
        origin = self.own_rules[self.rule].origin
        return Setting(YES_NO, True, _("Play with {title}", title=self.title), self.rule, origin)

    def refuse(self, audit: Audit) -> None:
        """For an entry of a force that uses it while it is off."""
        text = _("The force has {title}, and that supplement is off.", title=self.title)
        audit.fault(self.rule, text, _("Leave that out, or turn the supplement on."))

    def _handles(self, hook: hooks.Hook, order: int | None) -> Keeps[Any]:
        def add(run: Any) -> Any:
            hook.add(self.order if order is None else order, self.switch, run)
            return run

        return add

    def modifies(
        self, hook: hooks.Modify[C, T, P], order: int | None = None
    ) -> Keeps[hooks.Modifier[C, T, P]]:
        return self._handles(hook, order)

    def forbids(self, hook: hooks.Forbid[C, P]) -> Keeps[hooks.Objector[C, P]]:
        return self._handles(hook, None)

    def offers(
        self, hook: hooks.Offers[C, T, P], order: int | None = None
    ) -> Keeps[hooks.Offerer[C, P, T]]:
        return self._handles(hook, order)

    def on(self, hook: hooks.React[C, P], order: int | None = None) -> Keeps[hooks.Reactor[C, P]]:
        return self._handles(hook, order)

    def ruling(
        self,
        id: str,
        situation: type[S],
        outcome: type[O],
        *,
        example: Mapping[str, str],
        headline: str = "",
    ) -> Callable[[Callable[[Dice, S, R], O]], Declaration[S, Settings, O]]:
        """A ruling at the rules desk. Whoever calls it, it is given this supplement's settings."""

        def declare(apply: Callable[[Dice, S, Any], O]) -> Declaration[S, Settings, O]:
            @ruling(id, situation, outcome, example=example, headline=headline)
            def under_own_rules(dice: Dice, given: S, rules: Settings) -> O:
                return apply(dice, given, rules.of(self.settings))

            self.rulings.append(under_own_rules)
            return under_own_rules

        return declare

    def adds_to_entries(self, facts: type[T]) -> type[T]:
        """For a subclass of the game's force entry, whose facts every entry then has."""
        self.entries.append(facts)
        return facts

    def state(self, kind: type[T]) -> Callable[["GameState"], T]:
        """Keep one of these in each game, and give the way to it. Its fields all need defaults."""

        def kept_in(game: "GameState") -> T:
            return self._kept(game.supplements, kind)

        self.states.append(kept_in)
        return kept_in

    def secrets(self, kind: type[T]) -> Callable[["GameState", str], T]:
        """The same, but one for each side, which the other side's bots are never shown."""

        def kept_for(game: "GameState", side: str) -> T:
            return self._kept(game.secrets.setdefault(side, {}), kind)

        self.states.append(lambda game: [kept_for(game, side) for side in game.names])
        return kept_for

    def _kept(self, records: dict[str, Any], kind: type[T]) -> T:
        own = records.get(self.id, {})
        if not isinstance(own, kind):
            from warumpire.engine.history.snapshots import from_json

            own = records[self.id] = from_json(kind, own)
        return own
