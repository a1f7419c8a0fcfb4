import pytest

from tests.asking import refusal
from tests.playing import US, Stored, Table, plan
from warumpire.app import campaigns
from warumpire.app.catalogue import stock_house
from warumpire.app.planning import army_from


def found(club, game, sample):
    army = army_from({"sample": sample}, game, stock_house(), club.rosters)
    return club.rosters.found(army, game, stock_house())


def start(club, scenario, campaign):
    return Stored(
        club, club.start(plan(scenario, club.rosters, forces=[{"campaign": campaign}])).id
    )


def roster(club, id):
    return [(unit.figures, unit.pioneer) for unit in club.rosters.find(id).units]


@pytest.fixture
def mauled(club):
    """A DMZ campaign whose second squad, of trained pioneers, has lost three men in a game."""
    id = found(club, "dmz", "us-army")
    with club.rosters.changing(id) as campaign:
        campaigns.appoint(campaign, "squad-2", "trained")
    table = start(club, "dmz/patrol", id).until("Command dice")
    assert "Squad 2: trained pioneers set to work" in table.log()
    table.correct(f"{US}-squad-2a", men=1)
    assert roster(club, id)[1] == (8, "trained")
    table.act(US, "concede")
    return id, table


def test_a_finished_game_writes_its_casualties_and_they_can_be_edited(club, mauled):
    id, _ = mauled
    assert roster(club, id)[:2] == [(8, None), (5, "trained")]
    with club.rosters.changing(id) as campaign:
        campaigns.edit_losses(campaign, campaign.battles[0].id, {"squad-2": 1, "squad-1": 4})
    assert roster(club, id)[:2] == [(4, None), (7, "trained")]


def test_a_game_that_is_reopened_takes_its_casualties_back(club, mauled):
    id, table = mauled
    table.act("umpire", "rewind", id="last")
    assert roster(club, id)[1] == (8, "trained")


def test_pioneers_may_fight_under_strength_at_their_level(club, mauled):
    table = start(club, "dmz/patrol", mauled[0]).until("Command dice")
    assert sum(table.card(f"{US}-squad-2{team}")["men"] for team in "ab") == 5
    assert "trained pioneers set to work" in table.log()


@pytest.mark.parametrize(
    ("source", "after"),
    [
        ("recruits", [(8, None), (8, "raw")]),
        ("squad-1", [(5, None), (8, "raw")]),
        ("pioneers", [(8, None), (8, "trained")]),
    ],
)
def test_a_refill_with_other_men_costs_a_level(club, mauled, source, after):
    with club.rosters.changing(mauled[0]) as campaign:
        campaigns.refill(campaign, "squad-2", source)
        assert "full strength" in refusal(campaigns.refill, campaign, "squad-2", source)
    assert roster(club, mauled[0])[:2] == after


def test_the_works_alone_lead_to_a_battle_by_other_rules_and_its_casualties(club):
    id = found(club, "pioneers", "field-company")
    before = roster(club, id)
    table = start(club, "pioneers/works", id).until("After the battle")
    assert any(card["group"] == "Works" for card in table.view()["cards"])
    table.answer({"unit-1": 2}, "ok", "blue")
    assert roster(club, id)[0] == (before[0][0] - 2, before[0][1])


def test_pioneers_can_be_switched_on_for_any_unit_of_either_game():
    for scenario, side, unit in (
        ("raid/patrol", "red", "red-unit-3"),
        ("dmz/patrol", US, f"{US}-squad-3"),
    ):
        table = Table(scenario, pioneers={side: "veteran"}).until("veteran pioneers?").answer(unit)
        table.answer(table.options[0], "app").until("Deploy both" if side == "red" else "Command")
        assert [card["side"] for card in table.view()["cards"] if card["group"] == "Works"] == [
            side
        ]
