"""The computer at a real table."""

import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from benchmarks import solo as benchmark
from tests.own_rules.writing import rule
from tests.playing import US, VC, Stored, Table, clan, plan, platoon
from tests.serving import visitor
from warumpire.app.play import transfers
from warumpire.app.play.games import Club
from warumpire.app.play.starting import begin
from warumpire.app.scenarios.catalogue import all_scenarios, is_playable_on_screen
from warumpire.dice import random_faces
from warumpire.engine.solo.tempers import TEMPERS, temper_of
from warumpire.engine.state import Solo
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.standalone.app import standalone_app

MAPPED = [id for id, each in all_scenarios().items() if is_playable_on_screen(each)]


class Alone(Table):
    """The computer has the second side, and its own seed is fixed too."""

    def __init__(self, scenario, style="aggressive", seed=0, **request):
        self.player, computer = all_scenarios()[scenario].sides
        asked = plan(scenario, **{"tracker": True, "bots": {computer: style}, **request})
        _, self._match = begin(asked, random_faces(seed), seed)

    @property
    def question(self):
        [question] = self.match.pending.values()
        return question

    def idle(self):
        quiet = [id for id in ("keep", "none", "end-phase", "computer") if id in self.options]
        return self.answer((quiet or self.asked["suggestions"])[0])

    def up_to(self, kind, key=""):
        for _ in range(60):
            if self.question.kind == kind and self.question.key.endswith(key):
                return self
            self.idle()
        raise AssertionError(f"No question of the kind {kind}.")

    def deploy(self, team):
        return self.up_to("track").answer({"card": f"{US}-{team}", "option": "deploy"})


def jungle(ours=(), theirs=(), **request):
    forces = [platoon("us-army", *ours), platoon("vc-local", *theirs)]
    return Alone("dmz/patrol", forces=forces, **request)


def test_a_unit_that_sees_an_enemy_fires_and_the_player_is_told_the_dice():
    game = jungle().deploy("squad-1a").up_to("look", "/enemy")
    game.answer({"which": f"{US}-squad-1", "band": "2"})
    assert game.options == ["ok", "impossible"]
    dice = re.search(r"fires at Squad 1: (\d+ dice on \d\+)", game.prompt)[1]
    game.answer("ok")
    assert (game.question.seat, game.question.rule) == (US, "dmz.fire")
    assert dice in game.asked["detail"]
    game.answer({"kills": 0, "shock": 4})
    assert sum(team.shock for team in game.state.in_squad(f"{US}-squad-1", "table")) == 4


def only(unit):
    forces = {"red": clan(unit)}
    return Alone("raid/patrol", forces=forces, anyway=True).up_to("track")


def test_an_order_to_shoot_has_the_dice_for_the_range_that_it_was_told():
    game = only({"rank": "warrior", "figures": 3, "equipment": ["bow"]}).up_to("look", "/enemy")
    game.answer({"which": "white-unit-3", "band": "3"})
    told = r"with (\d) dice, on (\d\+) within 40 cm or (\d\+) within 60 cm"
    dice, medium, long = re.search(told, game.prompt).groups()
    detail = game.answer("ok").asked["detail"]
    assert detail.startswith(f"{dice} dice")
    assert f"{medium} to 40 cm, {long} to 60 cm" in detail


@pytest.mark.parametrize("is_near", [True, False])
def test_it_makes_an_opportunity_charge_at_a_unit_that_stops_within_its_reach(is_near):
    game = only({"rank": "elite", "figures": 3})
    game.answer({"card": "white-unit-4", "option": "move"})
    game.answer(*([{"which": "red-unit-1"}, "ok"] if is_near else ["none"]))
    assert game.state.units["red-unit-1"].used == is_near


def test_a_unit_that_holds_its_ground_shelters_from_archers():
    game = only({"rank": "warrior", "figures": 3}).up_to("look", "/place")
    game.answer(game.asked["suggestions"][0], "none", "ok")
    assert game.state.units["red-unit-1"].sheltered


def test_an_order_that_is_not_possible_gives_way_to_another_and_can_be_undone():
    game = Alone("raid/patrol").up_to("command", "command").up_to("look", "/enemy")
    game.answer("none")
    first, logged = game.prompt, len(game.told("raid.run") + game.told("raid.move"))
    game.answer("impossible")
    assert game.prompt != first
    assert len(game.told("raid.run") + game.told("raid.move")) == logged
    game.act(game.player, "undo")
    assert game.prompt == first


def test_a_turn_of_raid_ends_once_each_of_its_units_has_had_its_orders():
    game = Alone("raid/patrol").up_to("track")
    for _unit in game.state.living("red"):
        assert game.options == ["computer"]
        game.answer("computer").up_to("track")
    assert game.options == ["end-turn"]


def test_a_trap_lies_under_just_one_of_the_blinds_at_the_players_points():
    def is_sprung_at(blind):
        game = jungle(theirs=["booby-trap"]).deploy("squad-1a").answer({"which": blind})
        assert int(blind) not in game.state.solo.blinds
        return bool(game.told("dmz.booby-trap-trigger", US))

    assert sorted(map(is_sprung_at, ("11", "12", "13"))) == [False, False, True]


@pytest.mark.parametrize(("supports", "is_sprung"), [(["ambush"], True), (["adjutant"], False)])
def test_troops_ambush_from_a_blind_that_is_approached_if_they_can(supports, is_sprung):
    sprung = []
    for blind in ("1", "2", "3"):
        twin = jungle(theirs=supports, style="ambusher").deploy("squad-1a")
        twin.up_to("look", "/approach").answer({"which": blind})
        if twin.question.key.endswith("/arrival"):
            twin.answer({"which": f"{US}-squad-1"})
        if sprung := twin.told("dmz.ambush", US):
            break
    assert bool(sprung) == is_sprung


def test_it_uses_a_players_own_rule_in_dmz():
    house = {"dmz.own.trick": rule("enemy-deploys", {"shock": 2})}
    game = jungle(theirs=["trick"], house=house).deploy("squad-1a").answer("none", "ok")
    assert game.told("dmz.own.trick", US)


def test_it_uses_a_players_own_rule_in_raid():
    house = {"raid.own.trick": rule("order", {"wounds": 2}, affects="enemy", range="any")}
    tricksters = clan({"rank": "warrior", "figures": 3, "equipment": ["trick"]})
    game = Alone("raid/patrol", house=house, forces={"red": tricksters}, anyway=True)
    assert game.up_to("track").answer("computer", "ok").told("raid.own.trick", "white")


@pytest.mark.parametrize(("ours", "is_asked"), [(["ambush"], True), ([], False)])
def test_it_waits_for_a_player_who_has_something_to_spring_on_it(ours, is_asked):
    game = jungle(ours).up_to("track").answer("end-phase").up_to("command").answer("ok")
    assert ("pass-all" in game.options) == is_asked


def questions_of(game):
    game.deploy("squad-1a")
    return [game.idle().seen(US)["questions"] for _ in range(12)]


def test_nothing_that_it_has_yet_to_use_shows_in_the_players_view():
    twins = jungle(theirs=["booby-trap", "ambush"]), jungle(theirs=["ambush"])
    assert questions_of(twins[0]) == questions_of(twins[1])
    assert twins[0].view(US) == twins[1].view(US)


def test_it_decides_alike_whatever_the_player_has_hidden():
    twins = jungle(ours=["sniper"]), jungle(ours=["m113"])
    asked = [[each["prompt"] for [each] in questions_of(game)] for game in twins]
    assert asked[0] == asked[1]
    assert twins[0].state.solo == twins[1].state.solo


def test_a_secret_temper_is_any_of_them_and_is_told_only_at_the_end():
    solos = (Solo(side=VC, style="solo", seed=str(seed)) for seed in range(20))
    assert set(map(temper_of, solos)) == set(TEMPERS)
    game = Alone("raid/patrol", "solo").up_to("track")
    temper = temper_of(game.state.solo)
    assert temper not in str(game.view(game.player))
    game.act(game.player, "concede")
    assert str(TEMPERS[temper]) in game.log(game.player)


def test_a_stored_game_has_one_seat_opens_where_it_was_and_needs_no_consent(club):
    started = club.start(plan("raid/patrol", tracker=True, bots={"red": "cautious"}))
    assert list(started.seats) == ["white"]
    game = Stored(club, started.id)
    while game.asked["kind"] != "look":
        game.answer(game.asked["suggestions"][0])
    assert Stored(Club(club.database), started.id).asked == game.asked
    copy = transfers.bring_in(club, Source("game", transfers.export(club, started.id, True)))
    assert Stored(club, copy.id).asked == game.asked
    game.act("white", "stop")
    assert game.state.stage == "score"


@pytest.mark.parametrize(
    "asked", [{"mode": "screen", "bots": ["", "solo"]}, {"bots": ["solo"] * 2}]
)
def test_it_needs_a_real_table_and_a_player_at_it(asked):
    with pytest.raises(UmpireError, match="bots"):
        plan("raid/patrol", **asked)


@pytest.mark.slow
def test_on_screen_it_finishes_a_game_with_two_questions_at_most_for_an_activation():
    questions = Counter()
    benchmark.play(all_scenarios()["raid/patrol"], "red", 0, questions)
    assert max(questions) == 2


@pytest.mark.thorough
@pytest.mark.parametrize("tracker", [True, False])
@pytest.mark.parametrize("scenario", MAPPED)
def test_every_scenario_is_played_out_with_every_question_put_to_the_player(scenario, tracker):
    game, dice = Alone(scenario, "solo", tracker=tracker), Random(0)
    while not game.state.result:
        assert game.question.seat == game.player
        assert all(len(asked) <= 2 for asked in game.state.solo.asked.values())
        refuses = "impossible" in game.options and dice.random() < 0.1
        suggested = game.seen(game.player)["questions"][0]["suggestions"]
        game.answer(
            "impossible" if refuses else "keep" if "keep" in suggested else dice.choice(suggested)
        )


@pytest.mark.slow
def test_the_form_on_a_phone_alone_leads_to_the_players_own_seat(tmp_path):
    app = standalone_app(tmp_path, "https://club.example/umpire/", None)
    form = {"scenario": "raid/patrol", "mode": "table", "phones": "shared", "red.solo": "solo"}
    with closing(app.state.club.database):
        forces = {f"{side}.force": "night-herons" for side in ("white", "red")}
        reply = visitor(app).post("/games/new", data=form | forces)
    assert reply.url.params.get("take") == "white"
