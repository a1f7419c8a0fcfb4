"""Buying supports in secret."""

import json
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count as counting
from typing import Any

from warumpire.engine import SEALED, Answer, Field, Option, Question, Reminder, count, pick
from warumpire.errors import UmpireError
from warumpire.forces import Audit
from warumpire.games.dmz import hooks
from warumpire.games.dmz.force import Purchase, is_open_to
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.muster import raise_squad, raise_team, squads_of
from warumpire.games.dmz.platoon import PlatoonHeading, SquadPlan
from warumpire.games.dmz.roles import roles
from warumpire.games.dmz.settings import MEDIC, RANKING, DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
from warumpire.games.dmz.tables import SupportRow
from warumpire.games.dmz.troops import Leader, Vehicle
from warumpire.messages import Words, _, _n, joined, stock_text
from warumpire.numerals import as_number
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import read_record
from warumpire.rulings.settings import Book, Reader
from warumpire.words import fold

RULE = "dmz.support-points"
KEEP, BUY = "keep", "buy"
NOBODY = "none"
MOST_OF_ONE = 10


def buy_supports(play: DmzPlay) -> None:
    game = play.game
    shops = [Shop(game, side, play.rules) for side in game.sides.values()]
    answers = play.together([shop.question() for shop in shops])
    play.act(RULE, _("Both sides have chosen their supports in secret."), "")
    for shop, answer in zip(shops, answers, strict=True):
        orders = shop.side.listed if answer.option == KEEP else shop.orders(answer.facts)
        text = _("Your supports: {supports}.", supports=shop.described(orders))
        play.say(RULE, text, shop.side.id, secret=True)
        _deliver(play, shop.side, orders)
        shop.side.listed = []
    hooks.SUPPORTS_BOUGHT(play)
    game.stage = "patrol"


def on_sale(side: DmzSide, rules: DmzRules) -> list[SupportRow]:
    platoon, known = rules.platoons[side.platoon], roles(rules)
    return [r for r in rules.supports.values() if r.role in known and is_open_to(r, platoon)]


def could_have(play: DmzPlay, side: str, role: str) -> bool:
    """This is public, and so may decide whether a question is asked."""
    return any(row.role == role for row in on_sale(play.game.sides[side], play.rules))


class Shop:
    def __init__(self, game: DmzState, side: DmzSide, rules: DmzRules) -> None:
        self.game, self.side, self.rules, self.house = game, side, rules, rules.house
        self._points, self._rows = Fraction(side.points or 0), on_sale(side, rules)
        teams = ([t for t in game.teams.values() if t.squad == s.id] for s in squads_of(game, side))
        self._squads = tuple(
            SquadPlan(teams=tuple(tuple(team.kit.items()) for team in each)) for each in teams
        )

    def question(self) -> Question:
        options, points = [Option(BUY, _("Buy these"))], as_number(self._points)
        if self.side.listed:
            listed = self.described(self.side.listed)
            options.append(Option(KEEP, _("Keep the force's list"), hint=listed, bare=True))
        return Question(
            self.side.id,
            "supports",
            _n("Spend up to {n} support point", "Spend up to {n} support points", points),
            options,
            hooks.SHOP_FIELDS(self, list(self._fields())),
            SEALED,
            RULE,
            _(
                "The other side will not see your choice. "
                "Prices are in brackets, and most are ours."
            ),
            secret=True,
            check=self._check,
            running=self._spent,
        )

    def _spent(self, facts: Mapping[str, Any]) -> Words:
        spent = as_number(self._audit(self.orders(facts), facts).spent)
        return _("{spent} of {points} spent", spent=spent, points=as_number(self._points))

    def row_for(self, role: str) -> SupportRow | None:
        return next((row for row in self._rows if row.role == role), None)

    def squad_field(self, name: str, label: Words) -> Field:
        """For what joins a squad. Its answer is the squad's number, or `NOBODY`."""
        squads = {str(n): each.name for n, each in enumerate(squads_of(self.game, self.side), 1)}
        return pick(name, label, {NOBODY: _("No"), **squads})

    def _fields(self) -> Iterator[Field]:
        known = roles(self.rules)
        for row in self._rows:
            role = known[row.role]
            if not role.joins and row.cost <= self._points:
                most = min(self._points // row.cost, MOST_OF_ONE) if row.cost else MOST_OF_ONE
                most = min(most, role.most()) if role.most else most
                yield count(row.id, priced(row), most)

    def orders(self, facts: Mapping[str, Any]) -> list[Written]:
        basket = [{"option": row.id} for row in self._rows for _ in range(facts.get(row.id, 0))]
        return hooks.BASKET(self, basket, facts)

    def _audit(self, orders: Sequence[Written], facts: Mapping[str, Any] = {}) -> Audit:
        """A supplement that needs the year asks for it, if the force gives none."""
        year = facts.get("year", self.side.year)
        written = json.dumps(orders, default=str)
        return _audited(self.side.platoon, year, self._points, self._squads, written, self.house)

    def _check(self, answer: Answer) -> None:
        """A force's own list was checked when the game began, and may have been let through."""
        facts = answer.facts
        if answer.option == BUY and (faults := self._audit(self.orders(facts), facts).faults):
            raise UmpireError(*(message for _rule, message, _fix in faults))

    def described(self, orders: Sequence[Written]) -> Words:
        _heading, *lines = self._audit(orders).lines
        bought = (
            _("{name} ({detail})", name=name, detail=detail) if detail else name
            for name, detail, *_rest in lines
        )
        return joined(bought, "; ") or _("none")


def priced(row: SupportRow) -> Words:
    return _("{name} ({detail})", name=row.name, detail=as_number(row.cost))


@lru_cache(1024)
def _audited(
    platoon: str,
    year: int | None,
    points: Fraction,
    squads: tuple[SquadPlan, ...],
    orders: str,
    house: Book,
) -> Audit:
    """Every suggestion is audited, and the same ones come up in each game of a study."""
    audit, rules = Audit(), DmzRules(Reader(house))
    heading = PlatoonHeading(platoon=platoon, year=year, points=points, squads=squads)
    bought = [_purchase(order, rules) for order in json.loads(orders)]
    GAMES["dmz"].force.audit(audit, heading, bought, rules)
    return audit


def _purchase(order: Written, rules: DmzRules) -> Purchase:
    purchase: Purchase = read_record(GAMES["dmz"].force.entry, order, rules.reader)
    return purchase


def _deliver(play: DmzPlay, side: DmzSide, written: Sequence[Written]) -> None:
    """Squads come first, as another support may join an extra one."""
    game, rules, known = play.game, play.rules, roles(play.rules)
    orders = [_purchase(each, rules) for each in written]
    orders = [order for order in orders if rules.supports[order.option].role in known]
    extra_squad = SquadPlan(teams=rules.platoons[side.platoon].teams)
    for order in orders:
        for _each in range(rules.supports[order.option].adds_squads):
            raise_squad(game, side, extra_squad, rules, hidden=True)
    for order in orders:
        row = rules.supports[order.option]
        id, name = raise_support(game, side, row, order.name or row.name, rules)
        hooks.DELIVERED(play, side, order, game.supports.get(id))
        unknown = row.role == "plain" and not (row.team or row.vehicle or row.adds_squads)
        if unknown or row.reminder or order.notes:
            text = joined([name, row.reminder, order.notes], ": ")
            play.remind(Reminder(side.id, text, row.uses, secret=True))


def raise_support(
    game: DmzState, side: DmzSide, row: SupportRow, name: str, rules: DmzRules
) -> tuple[str, str]:
    """Puts it in the books, hidden, unless it is a squad or joins one. Gives its id and name."""
    id, name = _named(game, side, name)
    if row.team:
        team = raise_team(game, side, id, side.calls(name), row.team, rules)
        team.hidden, team.support = True, row.role
        team.aggressive |= row.aggressive
    elif row.role in {RANKING, MEDIC}:
        game.leaders[id] = Leader(
            id=id,
            side=side.id,
            name=side.calls(name),
            hidden=True,
            support=row.role,
            initiative=rules.ranking_initiative if row.role == RANKING else 1,
        )
    elif row.vehicle:
        game.vehicles[id] = Vehicle(
            id=id,
            side=side.id,
            name=side.calls(name),
            hidden=True,
            model=row.vehicle,
            quality=rules.platoons[side.platoon].quality,
            initiative=rules.junior_initiative,
        )
    elif row.role != "plain" and not roles(rules)[row.role].joins:
        game.supports[id] = Support(id=id, side=side.id, name=name, role=row.role)
    return id, name


def _named(game: DmzState, side: DmzSide, name: str) -> tuple[str, str]:
    """An id that tells nothing of the side's other supports."""
    taken = {*game.teams, *game.leaders, *game.vehicles, *game.supports}
    id = f"{side.id}-support-{fold(name)[:40]}"
    n = next(n for n in counting(1) if f"{id}-{n}" not in taken)
    return f"{id}-{n}", stock_text("{name} {n}", name=name, n=n) if n > 1 else name


_NUMBERED_TEAMS = (
    stock_text("Assault team {n}", n=2),
    stock_text("Automatic rifle team {n}", n=2),
    stock_text("Flamethrower team {n}", n=2),
    stock_text("Militia team {n}", n=2),
    stock_text("Mortar team {n}", n=2),
    stock_text("Tripod gun team {n}", n=2),
)
"""Only marked, or a language would read them as it does "M60 team 2"."""
