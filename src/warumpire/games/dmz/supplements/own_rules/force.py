"""Buying an own rule. Each is a role of its own, with its limit."""

from collections.abc import Iterator

from warumpire.games.dmz.roles import ROLES, Role
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.own_rules import OWN_RULES
from warumpire.games.dmz.supplements.own_rules.settings import BOOK
from warumpire.messages import _
from warumpire.own_rules.model import OwnRule


@OWN_RULES.offers(ROLES)
def as_supports(rules: DmzRules) -> Iterator[Role]:
    return map(_role, BOOK.rules(rules.house).values())


def _role(rule: OwnRule) -> Role:
    limit = rule.limit
    return Role(
        rule.id,
        BOOK.rule,
        printed=(rule.id.partition(".")[2],),
        rulings=(rule.id,),
        counted=_("{n} × {name}", name=rule.name),
        most=(lambda: limit) if limit else None,
    )
