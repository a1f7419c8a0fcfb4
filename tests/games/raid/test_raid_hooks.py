"""What a supplement can do to Raid."""

from functools import cache

import pytest

from tests.playing import paired, raid
from warumpire.engine import Card
from warumpire.games.raid import hooks
from warumpire.games.raid.sequence.orders import Shelter
from warumpire.games.raid.sequence.raid_order import RaidOrder
from warumpire.plugins.hooks import Hook
from warumpire.plugins.installed import GAMES

AYAME, SHADOWS, SPEARMEN, ARCHERS = (f"white-unit-{n}" for n in range(1, 5))


@pytest.fixture
def supplement(monkeypatch):
    """It borrows an installed one's switch, and its handlers last for one test."""
    assert all([GAMES["raid"].ruleset, GAMES["raid"].tactics])  # so that ours are in already
    for hook in (each for each in vars(hooks).values() if isinstance(each, Hook)):
        monkeypatch.setattr(hook, "_handlers", [])
        monkeypatch.setattr(hook, "_switched_on", cache(hook._find))
    return GAMES["raid"].supplements[0]


class Pray(RaidOrder):
    id, label, cost = "pray", "Pray", 2

    def carry_out(self, play, group, target):
        group.unit.strengthened = True


def test_an_offered_order_is_paid_for_and_can_be_given_under_lead(supplement):
    supplement.offers(hooks.ORDERS)(lambda play: [Pray()])
    assert "pray" not in paired(SPEARMEN, orders=1).options
    table = paired(SPEARMEN).answer("pray")
    assert (table.card(SPEARMEN)["strengthened"], table.card("white-selected")) == (
        True,
        {"orders": 0},
    )
    table = paired(AYAME).answer("lead", {SHADOWS: True}, *["pray"] * 3)
    assert table.card(SHADOWS)["strengthened"]


def test_an_offered_order_gives_a_row_of_the_table_its_effect_at_that_rows_cost(supplement):
    supplement.offers(hooks.ORDERS)(lambda play: [Pray()])
    house = {"raid.orders.pray": {"name": "Pray", "kind": "static"}}
    table = paired(ARCHERS, house=house).answer("split", {"option": "pray", "figures": 1}, "move")
    assert table.card(ARCHERS)["strengthened"]


def test_a_barred_order_is_not_offered_alone_or_as_one_of_two(supplement):
    @supplement.forbids(hooks.ORDER_BARRED)
    def too_proud(play, unit, order):
        return "Too proud." if unit.id == ARCHERS and isinstance(order, Shelter) else None

    assert "shelter" in paired(SPEARMEN).options
    assert "shelter" not in paired(ARCHERS).options + paired(ARCHERS).answer("split").options


def test_a_card_is_added_and_the_end_of_a_turn_is_heard(supplement):
    supplement.offers(hooks.CARDS)(lambda rules, game, sees: [Card("rain", "", "Rain", "", game)])
    supplement.on(hooks.TURN_END)(lambda play: setattr(play.game.units[ARCHERS], "stun", 1))
    table = raid().until("Turn 1 is over")
    assert (table.card("rain"), table.card(ARCHERS)["stun"]) == ({}, 0)
    assert table.answer("next").card(ARCHERS)["stun"] == 1
