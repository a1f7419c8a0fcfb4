"""The tracker: no sequence, but the same books, timers and secrets."""

import json

import pytest

from tests.playing import US, VC, Table, platoon
from warumpire.app.play.new_game import plan_from
from warumpire.app.rules.catalogue import stock_house
from warumpire.engine.match import views
from warumpire.errors import NotAllowed, Stale, UmpireError

A, B, ENEMY = f"{US}-squad-1a", f"{US}-squad-1b", f"{VC}-squad-1a"
MINED = {"option": "entrenchment", "claymores": 1}


class Tracked(Table):
    def tap(self, card, option, seat="umpire", **facts):
        [question] = self.seen(seat)["questions"]
        self.send(seat, question["id"], {"card": card, "option": option, **facts})
        return self

    def offered(self, card, seat="umpire"):
        found = views.orders_of(self.match, seat, card)
        return [option["id"] for option in found["options"]] if found else []

    def to_the_tracker(self):
        while self.asked["kind"] != "track":
            self.answer("keep" if "keep" in self.options else self.asked["suggestions"][0])
        return self

    def support(self, name):
        return next(id for id in self.state.supports if name in id)


def dmz(ours=(), theirs=(), **request):
    forces = [platoon("us-army", *ours), platoon("vc-local", *theirs)]
    table = Tracked("dmz/patrol", forces=forces, tracker=True, **request)
    return table.answer({"morale": 11}, {"morale": 9}).to_the_tracker()


def firefight(*supports):
    return dmz(*supports).tap(A, "deploy").tap(ENEMY, "deploy")


def raid():
    return Tracked("raid/patrol", tracker=True).to_the_tracker()


@pytest.mark.parametrize(
    ("request_", "is_used"),
    [
        ({}, True),
        ({"light": True}, True),
        ({"light": False}, False),
        ({"light": False, "tracker": True}, True),
        ({"tracker": False}, False),
        ({"mode": "screen"}, False),
        ({"scenario": "pioneers/works"}, False),
    ],
)
def test_it_is_the_default_for_players_who_roll_at_a_real_table(request_, is_used):
    assert plan_from({"scenario": "dmz/patrol", **request_}, stock_house(), None).tracker is is_used


@pytest.mark.parametrize("request_", [{"mode": "screen"}, {"scenario": "pioneers/works"}])
def test_it_is_refused_where_there_is_none(request_):
    with pytest.raises(UmpireError, match="tracker: "):
        Table(**{"scenario": "dmz/patrol", **request_}, tracker=True)


@pytest.mark.parametrize("which", [0, -1])
@pytest.mark.parametrize("scenario", ["dmz/patrol", "raid/patrol"])
def test_always_the_first_suggestion_or_always_the_last_ends_the_game(scenario, which):
    table = Table(scenario, tracker=True, house={"dmz.most-phases": 4, "raid.turns": 1})
    for _ in range(300):
        if not table.state.result:
            table.answer(table.asked["suggestions"][which])
    assert table.state.result


def test_either_side_ends_the_phase_and_the_second_tap_is_stale():
    table = dmz()
    [ours], [theirs] = (table.seen(side)["questions"] for side in (US, VC))
    table.send(VC, theirs["id"], "end-phase")
    with pytest.raises(Stale):
        table.send(US, ours["id"], "end-phase")
    assert (table.state.phase, table.state.active) == (2, VC)
    assert (table.seen(VC)["can_undo"], table.seen(US)["can_undo"]) == (True, False)


def test_spectators_are_offered_nothing():
    table = firefight()
    assert (table.seen("spectator")["questions"], table.offered(A, "spectator")) == ([], [])
    with pytest.raises(NotAllowed):
        table.send("spectator", table.asked["id"], "end-phase")


def test_fives_and_sixes_are_counted_once_each():
    table = dmz()
    table.correct(US, chain_points=4)
    table.answer("fives:3", "sixes:3")
    assert (table.card(US)["chain_points"], table.card(US)["chain_dice"]) == (1, 1)
    assert table.options == ["end-phase"]
    table.answer("end-phase")
    assert (table.state.turn, table.state.active) == (2, US)
    assert "fives:1" in table.options


def test_four_sixes_bring_an_event_and_a_die_and_then_the_tracker_again():
    table = dmz().answer("sixes:4", {"event": "poor-sight"})
    assert (table.state.poor_sight, table.card(US)["chain_dice"]) == (True, 1)
    assert table.asked["kind"] == "track"


def test_the_app_rolls_the_command_dice_if_it_is_asked_to():
    table = dmz().answer("roll", [5, 5, 1, 2, 6])
    assert table.card(US)["chain_points"] == 2
    assert table.options == ["end-phase", "end-turn"]


def test_harm_falls_on_the_team_that_is_tapped_and_its_squad_is_pinned_by_it():
    table = firefight()
    men = table.card(B)["men"]
    table.tap(B, "hit", VC, kills=1, shock=12).answer({"hit": "none"})
    assert (table.card(B)["men"], table.card(B)["shock"]) == (men - 1, 12)
    assert (table.card(A)["shock"], table.card(A)["pinned"]) == (0, True)
    assert table.tap(B, "rally:2").card(B)["shock"] == 10


def test_a_leader_who_is_killed_brings_a_morale_test():
    table = firefight().tap(B, "hit", kills=1)
    table.answer({"hit": f"{US}-squad-1-leader-killed"}, {"lost": 2})
    assert table.card(US)["morale"] == 9


def test_anyone_may_fire_at_any_time_and_again():
    table = firefight()
    for _ in range(2):
        table.tap(ENEMY, f"fire:{US}-squad-1").answer({"shock": 2})
    assert table.card(A)["shock"] + table.card(B)["shock"] == 4


def test_a_trap_is_sprung_on_a_unit_in_the_phase_that_it_deploys_and_its_pin_lifts():
    table = dmz((), ["booby-trap"]).tap(A, "deploy")
    trap = table.support("booby")
    [spring] = table.offered(trap, VC)
    table.tap(trap, spring, VC).answer("outcome", {"shock": 2})
    for is_pinned in (True, True, False):
        assert table.answer("end-phase").card(A)["caught"] is is_pinned


def test_a_trap_is_not_offered_against_a_unit_that_deployed_earlier():
    table = dmz((), ["booby-trap"]).tap(A, "deploy").answer("end-phase", "end-phase")
    assert table.offered(table.support("booby")) == []


def test_a_claymore_takes_a_leader_in_its_own_phase_and_a_die_in_the_enemys():
    table = firefight([MINED]).tap(A, f"dig-mined:{A}")
    mines = table.support("entrenchment") + "-mines"
    assert len(table.offered(mines, US)) == 1
    assert table.answer("end-phase").offered(mines, US) == []
    table.correct(US, chain_dice=1)
    table.tap(mines, table.offered(mines, US)[0], US).to_the_tracker()
    assert (table.card(mines)["claymores"], table.card(US)["chain_dice"]) == (0, 0)


def test_the_scout_is_rolled_for_as_the_turn_ends():
    table = firefight([{"option": "scout", "squad": 1}]).answer("end-turn")
    assert table.asked["rule"] == "dmz.scout-loyalty"


@pytest.mark.parametrize("seat", [US, "shared"])
def test_games_that_differ_in_secrets_look_the_same_and_refuse_alike(seat):
    seen = []
    for secrets in ([], ["booby-trap", "ambush", "sniper"]):
        table, refusals = dmz((), secrets).tap(A, "deploy"), []
        for wrong in ({"option": f"{US}-squad-1/booby-tra"}, {"card": f"{VC}-support-sniper-1"}):
            with pytest.raises(UmpireError) as refusal:
                table.send(seat, table.asked["id"], wrong)
            refusals.append(str(refusal.value))
        sheets = [table.offered(card["id"], seat) for card in table.view(seat)["cards"]]
        seen.append(json.dumps([table.view(seat), sheets, refusals]))
    assert seen[0] == seen[1]
    assert f"{US}-squad-1/booby-trap" in table.offered(A, VC)


def test_a_game_moves_to_the_full_sequence_and_back_at_a_phases_end():
    table = dmz()
    table.act(US, "mode", tracker=False)
    assert (table.asked["kind"], table.seen()["tracker"]) == ("track", False)
    table.answer("end-phase", [1, 2, 2, 3, 4])
    table.act(VC, "mode", tracker=True)
    assert table.asked["rule"] == "dmz.activation"
    assert table.answer("end-phase").asked["kind"] == "track"


def test_in_raid_a_fire_is_lit_from_a_unit_and_burns_at_the_turns_end():
    table = raid()
    [light] = [id for id in table.offered("white-unit-1") if "ignite" in id]
    table.tap("white-unit-1", light).to_the_tracker()
    [fire] = table.state.fires.values()
    rules = []
    table.answer("end-turn")
    while table.asked["kind"] != "track":
        rules.append(table.asked["rule"])
        table.answer(table.asked["suggestions"][0])
    assert any("fire" in rule or "burn" in rule for rule in rules)
    assert (table.state.turn, table.state.fires[fire.id].structure < fire.structure) == (2, True)


def test_in_raid_wounds_are_tapped_and_a_charged_unit_is_asked_whether_it_reacts():
    table = raid()
    table.tap("red-unit-1", "hit", "white", blows="1")
    assert table.card("red-unit-1")["markers"] == 1
    table.tap("white-unit-1", "charge:red-unit-1")
    assert (table.asked["side"], table.options[-1]) == ("red", "none")
    assert table.answer("none").card("red-unit-1")["used"] is False


def test_in_raid_a_card_is_spent_from_the_hand():
    table = raid()
    before = sum(table.card("white-hand").values())
    table.tap("white-hand", "offering", "white")
    assert sum(table.card("white-hand").values()) == before - 1


def test_in_the_full_sequence_a_shared_phone_shows_all_but_the_secret_orders():
    table = dmz(["sniper", MINED])
    table.act(US, "mode", tracker=False)
    table.answer("end-phase", [5] * 5, [1, 2, 5, 5, 5])

    def options(seat):
        return {option["id"] for option in table.seen(seat)["questions"][0]["options"]}

    assert options(US) - options("shared") == {f"1:{US}-support-sniper-1"}
    table.answer(f"2:{US}-squad-1")
    assert options(US) - options("shared") == {f"dig-mined:{A}", f"dig-mined:{B}"}
    assert table.seen(VC)["questions"] == []


def test_in_the_full_sequence_of_raid_the_rest_just_move():
    table = Table("raid/patrol").until("Select a unit").answer("rest-moved", "rest-moved")
    assert table.options == ["next"]


def test_hidden_twins_deploy_in_order_whichever_is_tapped():
    table = dmz((), ["sniper", "sniper"]).tap(f"{VC}-support-sniper-2", "deploy", VC)
    assert [bool(table.card(f"{VC}-support-sniper-{n}", US)) for n in (1, 2)] == [True, False]


def test_either_side_begins_raids_next_turn():
    table = raid().answer("end-turn")
    assert all(table.seen(side)["questions"] for side in ("white", "red"))
