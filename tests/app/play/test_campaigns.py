import json
import lzma
from contextlib import closing

import pytest

from tests.asking import SAMPLES, refusal
from tests.playing import US, Stored, Table, found, plan
from warumpire.app.play import campaigns
from warumpire.app.play.games import Club
from warumpire.app.play.new_game import plan_from
from warumpire.app.play.transfers import bring_in, export
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.files import Source
from warumpire.languages import ENGLISH, speaking
from warumpire.plugins.catalogues import language
from warumpire.store.database import FILE_NAME, Database


def start(club, scenario, campaign):
    return Stored(
        club, club.start(plan(scenario, club.rosters, forces=[{"campaign": campaign}])).id
    )


def roster(club, id):
    return [
        (unit.figures, unit.skills.get("pioneers"))
        for unit in club.rosters.books(id).units
        if not unit.leads
    ]


@pytest.fixture
def mauled(club):
    """A DMZ campaign whose second squad, of trained pioneers, has lost three men in a game."""
    id = found(club, "dmz", "us-army")
    with club.rosters.changing_force(id) as campaign:
        campaign.appoint("squad-2", "pioneers", "trained")
    table = start(club, "dmz/patrol", id).until("Command dice")
    assert "Squad 2: trained pioneers set to work" in table.log()
    table.correct(f"{US}-squad-2a", men=1)
    assert roster(club, id)[1] == (8, "trained")
    table.act(US, "concede")
    return id, table


def test_a_finished_game_writes_its_casualties_and_they_can_be_edited(club, mauled):
    id, _ = mauled
    assert roster(club, id)[:2] == [(8, None), (5, "trained")]
    with club.rosters.changing_force(id) as campaign:
        campaign.edit_losses(campaign.force.battles[0].id, {"squad-2": 1, "squad-1": 4})
    assert roster(club, id)[:2] == [(4, None), (7, "trained")]


def test_a_game_that_is_reopened_takes_its_casualties_back(club, mauled):
    id, table = mauled
    table.act("umpire", "rewind", id="last")
    assert roster(club, id)[1] == (8, "trained")


def test_pioneers_may_fight_under_strength_at_their_level(club, mauled):
    table = start(club, "dmz/patrol", mauled[0]).until("Command dice")
    assert sum(table.card(f"{US}-squad-2{team}")["men"] for team in "ab") == 5
    assert "trained pioneers set to work" in table.log()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "after"),
    [
        ("recruits", [(8, None), (8, "raw")]),
        ("squad-1", [(5, None), (8, "raw")]),
        ("pioneers", [(8, None), (8, "trained")]),
    ],
)
def test_a_refill_with_other_men_costs_a_level(club, mauled, source, after):
    with club.rosters.changing_force(mauled[0]) as campaign:
        campaign.refill("squad-2", source)
        assert "full strength" in refusal(campaign.refill, "squad-2", source)
    assert roster(club, mauled[0])[:2] == after


def test_the_history_is_the_same_whoever_made_it_and_is_read_in_any_language(club):
    spanish, logs = language("es"), []
    for spoken in (ENGLISH, spanish):
        id = found(club, "dmz", "us-army")
        with speaking(spoken), club.rosters.changing_force(id) as books:
            books.appoint("squad-2", "pioneers", "trained")
            books.set_figures({"squad-2": 5})
            books.refill("squad-2", "recruits")
        logs.append(club.rosters.find(id).log)
    assert logs[0] == logs[1]
    for sentence in (*logs[0][:-1], *logs[0][-1].arguments["parts"]):
        assert spanish.say(sentence) != str(sentence)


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


def test_a_battle_that_is_reopened_after_a_refill_is_not_charged_again(club, mauled):
    id, table = mauled
    with club.rosters.changing_force(id) as campaign:
        campaign.refill("squad-2", "squad-1")
    after = roster(club, id)
    table.act("umpire", "rewind", id="last")
    assert roster(club, id)[:2] == [(8, None), (8, "trained")]
    table.act(US, "concede")
    assert roster(club, id) == after


def test_a_team_corrected_to_destroyed_is_lost_to_the_last_man(club):
    id = found(club, "dmz", "us-army")
    table = start(club, "dmz/patrol", id).until("Command dice")
    table.correct(f"{US}-squad-1a", place="destroyed")
    table.correct(f"{US}-squad-2a", place="routed")
    table.act(US, "concede")
    assert roster(club, id)[:2] == [(4, None), (8, None)]


def test_a_campaign_keeps_its_rules_until_it_takes_up_todays(club):
    id, key = found(club, "raid", "night-herons"), "raid.profiles.warrior.wounds"
    today = open_house({key: 3, "raid.profiles.monk.like": "elite"})

    def next_battle():
        request = {"scenario": "raid/patrol", "forces": [{"campaign": id}]}
        return plan_from(request, today, club.rosters).house

    assert next_battle().peek(key) == stock_house().peek(key) != 3
    assert "monk" in next_battle().rows["raid.profiles"]
    with club.rosters.changing(id) as campaign:
        campaigns.take_up(campaign, today)
    assert next_battle().peek(key) == 3
    assert "wounds: 3, in place of" in str(campaign.log[-1]).lower()


def test_a_game_that_departs_from_a_campaigns_rules_says_so(club):
    forces = [{"campaign": found(club, "raid", "night-herons")}]
    started = club.start(plan("raid/patrol", club.rosters, forces=forces, house={"raid.turns": 2}))
    assert "departs from the rules of" in Stored(club, started.id).log("white")


def moved(club, table, delete=True):
    file = Source("game", export(club, table.id, by_host=True))
    if delete:
        club.delete(table.id)
    return Stored(club, bring_in(club, file).id)


def test_a_game_that_is_exported_deleted_and_imported_is_still_the_same_battle(club, mauled):
    id, table = mauled
    table = moved(club, table)
    assert roster(club, id)[1] == (5, "trained")
    table.act("umpire", "rewind", id="last")
    table = moved(club, table)
    table.correct(f"{US}-squad-2a", men=2)
    table.act(US, "concede")
    assert (roster(club, id)[1], len(club.rosters.books(id).force.battles)) == ((6, "trained"), 1)


def test_a_copy_of_a_game_that_is_still_here_is_outside_the_campaign_and_says_so(club, mauled):
    copy = moved(club, mauled[1], delete=False)
    copy.act("umpire", "rewind", id="last")
    assert roster(club, mauled[0])[1] == (5, "trained")
    assert "no part of a campaign" in copy.log(US)


def test_a_campaign_and_its_game_move_to_another_computer_together(club, mauled, tmp_path):
    id, table = mauled
    files = [
        Source("file", each) for each in (club.rosters.export(id), export(club, table.id, True))
    ]
    with closing(Database(tmp_path / "other")) as database:
        other = Club(database)
        assert "It is a game" in refusal(other.rosters.bring_in, files[1])
        assert other.rosters.bring_in(files[0]) == other.rosters.bring_in(files[0]) == id
        table = Stored(other, bring_in(other, files[1]).id)
        assert other.rosters.find(id) == club.rosters.find(id)
        table.act("umpire", "rewind", id="last")
        assert roster(other, id)[1] == (8, "trained")
        copy = other.rosters.bring_in(files[0])
        assert (roster(other, copy)[1], roster(other, id)[1]) == ((5, "trained"), (8, "trained"))


@pytest.mark.parametrize("imported", [False, True])
def test_a_format_1_battle_is_not_charged_again_either(imported, tmp_path):
    frozen = SAMPLES / "games"
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress((frozen / f"{FILE_NAME}.xz").read_bytes()))
    id = json.loads((frozen / "ids.json").read_text())["campaign-first-battle"]
    with closing(Database(tmp_path)) as database:
        club = Club(database)
        [(campaign, *_)] = club.rosters.listed()
        before = roster(club, campaign)
        if imported:
            club.delete(id)
            id = bring_in(club, Source.at(frozen / "campaign-first-battle.warumpire")).id
        Stored(club, id).act("umpire", "rewind", id="last")
        assert [figures for figures, _ in roster(club, campaign)[:3]] == [8, 8, 7]
        Stored(club, id).act(US, "concede")
        assert roster(club, campaign) == before
