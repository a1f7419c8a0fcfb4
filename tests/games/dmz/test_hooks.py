"""A supplement that the game has never heard of can offer and forbid orders."""

from functools import cache

import pytest

from tests.patrolling import A, Contact, V, row
from warumpire.games.dmz import hooks
from warumpire.games.dmz.sequence.activation import DiceOrder
from warumpire.games.dmz.sequence.infantry import Advance
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.supplements.scout import SCOUT

PLACED = {A: row(55, 90), V: row(55, 55, 3)}


@pytest.fixture(autouse=True)
def handlers_are_put_back(monkeypatch):
    Contact(PLACED)  # which loads those that belong there
    for hook in (hooks.INFANTRY_ORDERS, hooks.DICE_ORDERS, hooks.FORBIDDEN):
        monkeypatch.setattr(hook, "_handlers", list(hook._handlers))
        monkeypatch.setattr(hook, "_switched_on", cache(hook._find))


class Crawl(DmzOrder):
    id, label = "crawl", "Crawl"

    def carry_out(self, play, unit, _):
        unit.teams[0].tactical = True


class Cheer(DiceOrder):
    id, label, score = "cheer", "Cheer", 2

    def carry_out(self, play, side, _):
        side.morale += 1


def test_an_order_for_infantry_is_offered_after_the_games_own_and_carried_out():
    SCOUT.offers(hooks.INFANTRY_ORDERS)(lambda play: [Crawl()])
    table = Contact(PLACED).answer(f"1:{A}")
    assert table.options[-2:] == ["crawl", "hold"]
    assert table.answer("crawl").team(A).tactical


def test_an_order_that_takes_command_dice_spends_them():
    SCOUT.offers(hooks.DICE_ORDERS)(lambda play: [Cheer()])
    table = Contact(PLACED)
    before = table.state.sides[table.state.active]
    morale, twos = before.morale, before.dice["2"]
    after = table.answer("2:cheer").state.sides[before.id]
    assert (after.morale, after.dice["2"]) == (morale + 1, twos - 1)


def test_a_forbidden_order_is_not_offered():
    assert "move" in Contact(PLACED).answer(f"1:{A}").options
    SCOUT.forbids(hooks.FORBIDDEN)(lambda play, deed: "Mud." * isinstance(deed.order, Advance))
    assert "move" not in Contact(PLACED).answer(f"1:{A}").options


def test_doing_nothing_cannot_be_forbidden():
    SCOUT.forbids(hooks.FORBIDDEN)(lambda play, deed: "Nothing may be done.")
    assert Contact(PLACED).options == ["end-phase"]
