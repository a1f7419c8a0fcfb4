import gzip

import pytest

from tests.asking import refusal
from tests.playing import Stored, plan
from warumpire.app.play import ladders
from warumpire.app.play.campaigns import raise_campaign
from warumpire.app.play.ladder_files import all_ladders, read_ladder
from warumpire.app.play.starting import Army
from warumpire.app.play.transfers import bring_in_campaign
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.files import Source
from warumpire.plugins.installed import GAMES

FEUD = all_ladders()["raid/herons-and-boars"]


def begin(club, ladder=FEUD):
    return ladders.found(club, ladder, stock_house())


def fight(club, id, computer=None):
    mode = "screen" if computer else "table"
    return Stored(club, ladders.fight_next(club, id, stock_house(), mode, computer, False).id)


def settle(club, id, won):
    sides, table = ladders.standing(club, id).rung.sides, fight(club, id)
    table.act(sides[won], "concede")
    return table


@pytest.mark.slow
@pytest.mark.parametrize("ladder", all_ladders().values(), ids=all_ladders())
@pytest.mark.parametrize("results", [(True, True, False), (False, False, True)])
def test_a_shipped_campaign_is_three_battles_and_the_last_is_worth_two(club, ladder, results):
    id = begin(club, read_ladder(ladder.text + "# A copy, whose forces must be legal"))
    games = [settle(club, id, won).id for won in results]
    standing = ladders.standing(club, id)
    assert ([line.game for line in standing.lines], standing.rung) == (games, None)
    assert standing.points == [2, 2]
    assert "no more" in refusal(fight, club, id)
    people = [unit for force in club.rosters.find(id).forces for unit in force.units if unit.post]
    assert all(unit.name != unit.post for unit in people)


def test_a_shipped_campaign_can_begin_whatever_the_club_charges_for_troops(club):
    id = ladders.found(club, FEUD, open_house({"raid.profiles.elite.points": 40}))
    assert "is not legal" in fight(club, id).log()


def test_a_result_picks_the_next_battle_and_its_allies_who_join_no_roster(club):
    id = begin(club)
    first = settle(club, id, won=False)
    assert ladders.standing(club, id).rung.entry.id == "escape"
    first.act("umpire", "rewind", id="last")
    assert ladders.standing(club, id).under_way == first.id
    assert "begun already" in refusal(fight, club, id)
    first.act("red", "concede")
    second = settle(club, id, won=True)
    assert "Village Hunters" in [unit.name for unit in second.state.living("thieves")]
    assert len(club.rosters.books(id).units) == 4


def test_a_game_outside_the_ladder_costs_men_but_moves_nothing(club):
    id = begin(club)
    forces = [{"campaign": f"{id}/2"}, {"campaign": id}]
    table = Stored(club, club.start(plan("raid/patrol", club.rosters, forces=forces)).id)
    table.correct("white-unit-2", figures=0)
    table.act("white", "concede")
    standing = ladders.standing(club, id)
    assert (standing.rung.entry.id, standing.points) == ("crossroads", [0, 0])
    assert [share.toll.total() for share in standing.lines[0].shares] == [0, 3]


def test_a_battle_against_others_is_shown_for_its_own_force_and_wins_no_points(club):
    armies = [Army(Source.at(GAMES["raid"].sample_forces()["iron-boars"]))] * 2
    id = club.rosters.found(raise_campaign(armies, "raid", stock_house()))
    for forces in ([f"{id}/2"], [id], [f"{id}/2", id]):
        request = {"forces": [{"campaign": ref} for ref in forces]}
        Stored(club, club.start(plan("raid/patrol", club.rosters, **request)).id).act(
            "red", "concede"
        )
    standing = ladders.standing(club, id)
    results = [[share and share.result for share in line.shares] for line in standing.lines]
    assert results == [[None, "won"], ["won", None], ["lost", "won"]]
    assert standing.points == [0, 1]
    assert len(set(club.rosters.listed()[0].forces.values())) == 2


def test_an_older_export_of_a_campaign_takes_in_the_battles_that_are_here(club):
    id = begin(club)
    file = Source("campaign", club.rosters.export(id))
    settle(club, id, won=True)
    club.rosters.delete(id)
    assert ladders.standing(club, bring_in_campaign(club, file)).rung.entry.id == "scroll"


def test_a_campaign_whose_ladder_cannot_be_read_is_not_imported(club):
    text = gzip.decompress(club.rosters.export(begin(club))).replace(b"raid/escape", b"raid/newer")
    assert "its ladder: battle 3" in refusal(bring_in_campaign, club, Source("campaign", text))
    assert len(club.rosters.listed()) == 1


def test_the_computer_replaces_its_hero_first_from_its_list_of_names(club):
    id = begin(club)
    with club.rosters.changing_force(f"{id}/2") as books:
        books.set_figures({"unit-1": 0, "unit-2": 2, "unit-3": 1})
    units = fight(club, id, "greedy").state.living("red")
    assert [(unit.name, unit.figures) for unit in units[:3]] == [
        ("Captain Toramasa", 1),
        ("Retainers", 2),
        ("Levy", 2),
    ]


def test_a_deleted_battle_under_way_can_be_begun_again_and_an_export_keeps_the_ladder(club):
    id = begin(club)
    settle(club, id, won=True)
    club.delete(fight(club, id).id)
    file = Source("campaign", club.rosters.export(id))
    club.rosters.delete(id)
    assert fight(club, club.rosters.bring_in(file)).state.names.keys() == {"thieves", "guards"}


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('won = "scroll"', 'won = "scrol"', "battle 1: it leads to 'scrol'"),
        ('id = "escape"', 'id = "scroll"', "'scroll' is used twice"),
        ('side = "white"', 'side = "green"', "battle 1: side: 'green'"),
        ("raid/patrol", "dmz/patrol", "for another game"),
        ("replacements = 2", "replacement = 2", "terms: 'replacement'"),
        ("first = { points = 130", "first = { points = 50", "battle scroll"),
        ('rank = "elite"', 'rank = "tank"', "battle gates: Infiltrators"),
        ('force = "iron-boars"', 'force = { campaign = "a" }', "side 2: force"),
        ("first = { points =", "first = { point =", "battle 2: first: 'point'"),
        ("format = 1", "format = 9", "Update Warumpire"),
        ("[[side]]", "[[sides]]", "2 of [[side]]"),
    ],
)
def test_a_fault_in_a_ladder_is_named_before_anything_is_kept(club, old, new, said):
    assert said in refusal(lambda: begin(club, read_ladder(FEUD.text.replace(old, new))))
    assert club.rosters.listed() == []
