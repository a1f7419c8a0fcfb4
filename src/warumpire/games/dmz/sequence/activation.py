"""Spending command dice."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import Any, TypeVar

from warumpire.engine import Answer, Field, Option, pick, public
from warumpire.errors import UmpireError
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.reinforcements import is_late
from warumpire.games.dmz.sequence import chain_dice, deployment, driving, infantry, leading
from warumpire.games.dmz.sequence.orders import Aim, DmzMenu, DmzOrder, NoAction
from warumpire.games.dmz.sequence.wrecks import SHAKEN
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.games.dmz.troops import ABOARD, RESERVE, TABLE, DmzUnit, Element, Leader, Vehicle
from warumpire.messages import Words, _, _n

RULE = "dmz.activation"
TEAM, SQUAD, JUNIOR, SENIOR = SCORES = (1, 2, 3, 4)

ANY = "any"
_SPENT_ON = {
    TEAM: _("{ways: or }: a team"),
    SQUAD: _("{ways: or }: a squad"),
    JUNIOR: _("{ways: or }: a junior leader"),
    SENIOR: _("{ways: or }: a senior leader"),
}

P = TypeVar("P", bound=Element)
Activated = TypeVar("Activated", bound=DmzUnit | Leader | Vehicle)
Hand = tuple[int, ...]


def activate(play: DmzPlay) -> None:
    """Whether the question comes rests on public facts alone: dice or initiatives are left."""
    game = play.game
    side = game.sides[game.active]
    leader = _leading(game)
    if leader is None and not any(side.dice.values()):
        game.stage = "phase-end"
        return
    if chain_dice.chain_die_is_claimed(play, game.enemy(side.id), brief=True):
        return
    menu = DmzMenu(play)
    if isinstance(leader, Leader):
        menu.of(leading.InCommand(play, leader), *leading.leader_orders(play, leader))
    elif leader:
        menu.of(leader, *driving.vehicle_orders(play))
    menu.of(side, *dice_orders(play), *chain_dice.chain_die_orders(play), EndThePhase())
    prompt, detail = _situation(play, leader)
    faces = [face for face in SCORES for _ in range(side.dice.get(str(face), 0))]
    ways, with_dice = _ways_to_spend(tuple(side.dice.items()))
    fields = [with_dice] if faces else []

    def check(answer: Answer) -> None:
        score = getattr(menu[answer.option].order, "score", 0)
        given = answer.facts.get("dice", ANY)
        if score and given != ANY and sum(map(int, given.split("+"))) != score:
            why = _("dice: that takes {n}, and {dice} does not make it.", n=score, dice=ways[given])
            raise UmpireError(why)

    menu.pick(
        side.id,
        "activate",
        prompt,
        RULE,
        detail=detail,
        fields=fields,
        secret=True,
        check=check,
        hand=faces,
    ).carry_out(play)


def dice_orders(play: DmzPlay) -> "list[DiceOrder[Any]]":
    own: list[DiceOrder[Any]] = public(
        ActivateTeam(),
        ActivateMedic(),
        ActivateSquad(),
        ActivateCrew(),
        ActivateJunior(),
        ActivateCommander(),
        ActivateSenior(),
    )
    return sorted([*own, *hooks.DICE_ORDERS(play)], key=lambda order: order.score)


def _leading(game: DmzState) -> Leader | Vehicle | None:
    leader = game.leaders.get(game.leading) or game.vehicles.get(game.leading)
    if leader is None or leader.place not in {TABLE, ABOARD} or not game.initiative:
        return None
    return None if isinstance(leader, Leader) and leader.out else leader


def _situation(play: DmzPlay, leader: Leader | Vehicle | None) -> tuple[Words, Words]:
    if leader is None:
        return _("Activate"), ""
    left = play.game.initiative
    prompt = _n(
        "{leader} has {n} initiative", "{leader} has {n} initiatives", left, leader=leader.name
    )
    if isinstance(leader, Leader) and leader.is_medic:
        return leader.name, _("He treats a leader within {reach}.", reach=play.rules.nearby)
    if isinstance(leader, Leader):
        reach = leading.command_range(leader, play.rules)
        return prompt, _("He commands within {reach}.", reach=reach)
    return prompt, ""


def hands(dice: dict[str, int], score: int) -> list[Hand]:
    """The ways to make a score. A die that shows it is never worse than a sum."""
    return [(score,)] if dice.get(str(score)) else _all_hands(tuple(dice.items()), score)


@lru_cache(1024)
def _all_hands(held: tuple[tuple[str, int], ...], score: int) -> list[Hand]:
    dice = dict(held)
    return [
        hand
        for size in range(1, score + 1)
        for hand in combinations_with_replacement(range(1, score + 1), size)
        if sum(hand) == score and all(dice.get(str(f), 0) >= n for f, n in Counter(hand).items())
    ]


@lru_cache(1024)
def _ways_to_spend(held: tuple[tuple[str, int], ...]) -> tuple[dict[str, str], Field]:
    ways = {_id(hand): _sum(hand) for score in SCORES for hand in _all_hands(held, score)}
    return ways, pick("dice", _("With dice"), {ANY: _("Any"), **ways})


@lru_cache(4096)
def _ways_to_make(held: tuple[tuple[str, int], ...], score: int) -> dict[str, str]:
    return {_id(hand): _sum(hand) for hand in hands(dict(held), score)}


def _id(hand: Hand) -> str:
    return "+".join(map(str, hand))


def _sum(hand: Hand) -> str:
    return " + ".join(map(str, hand))


class EndThePhase(NoAction):
    def __init__(self) -> None:
        super().__init__("end-phase", _("End the phase"))

    def option(self, play: DmzPlay, side: DmzSide, target: None) -> Option:
        """At a real table, a move that changes nothing in the books need not be entered."""
        is_sequence = not (play.game.on_screen or play.game.tracked)
        return Option(self.id, self.label, hint=_("the rest just moved") if is_sequence else "")

    def carry_out(self, play: DmzPlay, side: DmzSide, _: None) -> None:
        play.game.stage = "phase-end"


class DiceOrder(DmzOrder[DmzSide, Aim]):
    """It takes command dice that add up to its score, and ends the last leader's activation."""

    score: int

    def affordable(self, play: DmzPlay, side: DmzSide) -> bool:
        self._ways = _ways_to_make(tuple(side.dice.items()), self.score)
        return bool(self._ways)

    def pay(self, play: DmzPlay, side: DmzSide, target: Aim) -> None:
        if (picked := self.facts["dice"]) == ANY:
            picked = play.choose(side.id, "dice", _("With which dice?"), self._ways, RULE)
        for face in picked.split("+"):
            side.dice[face] -= 1
        play.game.leading, play.game.initiative = "", 0

    def option(self, play: DmzPlay, side: DmzSide, target: Aim) -> Option:
        plain = super().option(play, side, target)
        return self._button(plain.id, plain.label, plain.on)

    def _button(self, id: str, label: Words, on: str, hint: Words = "") -> Option:
        group = _SPENT_ON[self.score].given(ways=list(self._ways.values()))
        return Option(f"{self.score}:{id}", label, group, hint, on=on, score=self.score)


class Activate(DiceOrder[Activated]):
    """Whoever is still in reserve deploys, if the word reaches them."""

    def names_a_secret(self, play: DmzPlay, side: DmzSide, who: Activated) -> bool:
        return (who.teams[0] if isinstance(who, DmzUnit) else who).hidden

    def option(self, play: DmzPlay, side: DmzSide, who: Activated) -> Option:
        if (who.teams[0] if isinstance(who, DmzUnit) else who).place == RESERVE:
            return self._button(who.id, who.name, on="", hint=_("deploy"))
        return self._button(who.id, who.name, on=who.id)


class ActivateTeam(Activate[DmzUnit]):
    """A squad with no teams counts as a team on the table, but takes a 2 to deploy."""

    id, score = "infantry", TEAM

    def targets(self, play: DmzPlay, side: DmzSide) -> list[DmzUnit]:
        game = play.game
        waiting = _first_of_each([t for t in game.teams_of(side.id, RESERVE) if not t.squad])
        return [game.unit(team) for team in (*game.teams_of(side.id, TABLE), *waiting)]

    def legal(self, play: DmzPlay, side: DmzSide, unit: DmzUnit) -> bool:
        return unit.ready and not is_late(play.game, unit)

    def carry_out(self, play: DmzPlay, side: DmzSide, unit: DmzUnit) -> None:
        if unit.teams[0].place != RESERVE:
            infantry.activate_infantry(play, unit)
        elif deployment.gets_the_word(play, side.id):
            deployment.place_infantry(play, unit)
            infantry.after_deploying(play, unit, led=False)


class ActivateSquad(ActivateTeam):
    score = SQUAD

    def targets(self, play: DmzPlay, side: DmzSide) -> list[DmzUnit]:
        units = (unit for at in (TABLE, ABOARD, RESERVE) for unit in play.game.units(side.id, at))
        return [unit for unit in units if unit.teams[0].squad]


class ActivateJunior(Activate[Leader]):
    """A leader who is in reserve brings his unit on with him."""

    id, score = "leader", JUNIOR

    def targets(self, play: DmzPlay, side: DmzSide) -> list[Leader]:
        leaders = play.game.leaders_of(side.id, RESERVE, TABLE, ABOARD)
        return _first_of_each([each for each in leaders if self.score == _score_of(each)])

    def legal(self, play: DmzPlay, side: DmzSide, leader: Leader) -> bool:
        return not (leader.activated or leader.out or is_late(play.game, leader))

    def carry_out(self, play: DmzPlay, side: DmzSide, leader: Leader) -> None:
        game = play.game
        if leader.place == RESERVE:
            if not deployment.gets_the_word(play, side.id):
                return
            team = game.teams.get(leader.team)
            if team and team.place == RESERVE:
                leader.moved, unit = True, game.around(team)
                deployment.place_infantry(play, unit)
                infantry.after_deploying(play, unit, led=True)
            else:
                deployment.place_leader(play, leader)
        play.act(leading.RULE, _("{leader} is activated.", leader=leader.name), side.id)
        leader.activated = True
        game.leading, game.initiative = leader.id, leader.initiative


class ActivateSenior(ActivateJunior):
    score = SENIOR


class ActivateMedic(ActivateJunior):
    score = TEAM


def _score_of(leader: Leader) -> int:
    return TEAM if leader.is_medic else JUNIOR if leader.squad else SENIOR


class ActivateCrew(Activate[Vehicle]):
    """As a squad, a vehicle does one thing, and cannot rally."""

    id, score = "vehicle", SQUAD

    def initiatives(self, vehicle: Vehicle) -> int:
        return 1

    def targets(self, play: DmzPlay, side: DmzSide) -> list[Vehicle]:
        return _first_of_each(play.game.vehicles_of(side.id, RESERVE, TABLE))

    def legal(self, play: DmzPlay, side: DmzSide, vehicle: Vehicle) -> bool:
        is_free = not (vehicle.activated or is_late(play.game, vehicle))
        return is_free and self.initiatives(vehicle) > 0

    def carry_out(self, play: DmzPlay, side: DmzSide, vehicle: Vehicle) -> None:
        game = play.game
        if vehicle.place == RESERVE:
            if not deployment.gets_the_word(play, side.id):
                return
            deployment.place_vehicle(play, vehicle)
        text = _("{vehicle} is activated on a {score}.", vehicle=vehicle.name, score=self.score)
        play.act(driving.RULE, text, side.id)
        vehicle.activated, game.may_rally = True, self.score == JUNIOR
        game.leading, game.initiative = vehicle.id, self.initiatives(vehicle)


class ActivateCommander(ActivateCrew):
    """As a junior leader, it has its commander's initiatives."""

    score = JUNIOR

    def initiatives(self, vehicle: Vehicle) -> int:
        if vehicle.out.get("commander"):
            return 0
        return max(vehicle.initiative - bool(vehicle.out.get(SHAKEN)), 0)


def _first_of_each(pieces: list[P]) -> list[P]:
    """Hidden twins come on in order, or the second's number would betray the first."""
    hidden = {piece.id for piece in pieces if piece.hidden}

    def twin_before(id: str) -> str:
        stem, _, number = id.rpartition("-")
        return f"{stem}-{int(number) - 1}" if number.isdigit() else ""

    return [each for each in pieces if twin_before(each.id) not in hidden] if hidden else pieces
