"""An own rule as an order, whoever gives it and in whichever game."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from warumpire.engine import Option, Order, Preview
from warumpire.messages import _
from warumpire.own_rules.model import OwnRule
from warumpire.own_rules.umpire import OwnUmpire, OwnUse

OfGame = TypeVar("OfGame", bound=OwnUmpire[Any, Any, Any])


class UseOwnRule(Order[Any, Any, OwnUse[Any]], Generic[OfGame]):
    """Its targets are those of its `uses` that are ready."""

    def __init__(self, umpire: OfGame, rule: OwnRule) -> None:
        self.umpire, self.rule = umpire, rule
        self.id, self.label, self.is_public = rule.id, rule.name, not rule.secret

    def uses(self, actor: Any) -> Iterable[OwnUse[Any]]:
        return ()

    def targets(self, play: Any, actor: Any) -> Iterator[OwnUse[Any]]:
        """Like ones are used in order, so that one's number tells nothing of another."""
        first: dict[tuple[str, str], OwnUse[Any]] = {}
        for use in filter(self.umpire.is_ready, self.uses(actor)):
            first.setdefault((use.origin.id if use.origin else "", use.id), use)
        return iter(first.values())

    def legal(self, play: Any, actor: Any, use: OwnUse[Any]) -> bool:
        return self.umpire.applies(use)

    def option(self, play: Any, actor: Any, use: OwnUse[Any]) -> Option:
        origin, unit = use.origin, use.unit
        by = origin.id if origin else ""
        hint = _("from {unit}", unit=origin.name) if origin and by != unit.id else ""
        return Option(f"{self.id}:{use.holder}:{unit.id}", unit.name, self.label, hint, actor=by)

    def preview(self, play: Any, actor: Any, use: OwnUse[Any]) -> Preview:
        stakes = play.stakes(self.umpire.book.ruling(self.rule), self.umpire.situation(use))
        text = _("{rule} on {unit}", rule=self.label, unit=use.unit.name)
        return Preview(text, stakes=stakes, rule=self.id)

    def carry_out(self, play: Any, actor: Any, use: OwnUse[Any]) -> None:
        self.umpire.carry_out(play, use)
