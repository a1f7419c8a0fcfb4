"""DMZ's sequence of play. The Free World goes first, and light mode is on unless it says not."""

from tests.asking import refusal
from tests.playing import US, VC, Table, dmz, example, firefight, platoon

ONE_A, ONE_B, THEIRS = f"{US}-squad-1a", f"{US}-squad-1b", f"{VC}-squad-1a"
SQUAD, FIRE = f"2:{US}-squad-1", f"fire:{THEIRS}"
TWOS, FIVES, TURN_ENDS = [2] * 5, [5] * 5, [6, 6, 6, 5, 5]
MINED = {"option": "entrenchment", "claymores": 1}


def test_supports_bought_in_the_game_are_held_to_the_points_and_the_rules():
    table = Table("dmz/patrol").until("Spend", US)
    assert "limit is 12" in refusal(table.answer, {"m48": 1, "acav": 1})
    assert "need an entrenchment" in refusal(table.answer, {"mines-entrenchment": 1})
    assert "booby-trap" not in [field["name"] for field in table.asked["fields"]]
    table.answer({"m48": 1}, "keep")
    assert table.card(f"{US}-support-m48-1", US)["place"] == "reserve"


def test_fives_make_chain_of_command_dice_and_two_sixes_keep_the_phase():
    table = dmz().answer([5, 5, 5, 6, 6])
    assert table.asked["side"] == US
    table.answer(FIVES)
    assert (table.card(US)["chain_dice"], table.card(US)["chain_points"]) == (1, 2)
    assert table.view()["status"] == "Turn 1 · phase 3 · Communists"


def test_three_sixes_end_the_turn():
    assert dmz().answer(TURN_ENDS).view()["status"] == "Turn 2 · phase 2 · Free World"


def test_dice_add_up_and_a_unit_is_activated_once_in_a_phase():
    table = firefight().answer([1, 1, 2, 5, 5], SQUAD, "hold")
    assert SQUAD not in table.options
    table.answer(f"2:{US}-squad-2", "hold")
    assert table.asked["prompt"] == "Command dice"


def test_a_leader_spends_an_initiative_on_each_order():
    table = firefight()
    table.correct(ONE_A, shock=3)
    table.answer([3, 5, 5, 5, 5], f"3:{US}-squad-1-leader", f"rally:{ONE_A}", f"rally:{ONE_A}")
    assert (table.card(ONE_A)["shock"], table.asked["side"]) == (1, VC)


def test_shock_over_the_men_pins_and_twice_the_men_breaks_with_a_test_of_force_morale():
    table = firefight().answer([2, 3, 5, 5, 5], SQUAD, FIRE, {"kills": 0, "shock": 10})
    assert (table.card(THEIRS)["pinned"], table.card(THEIRS)["broken"]) == (True, False)
    table.answer(f"3:{US}-squad-1-leader", "weapon:grenade", ONE_A, {"kills": 0, "shock": 8})
    assert table.card(THEIRS)["broken"]
    table.answer({"lost": 2})
    assert table.card(VC)["morale"] == 7


def test_a_side_whose_force_morale_is_gone_has_lost():
    table = firefight()
    table.correct(VC, morale=1)
    table.answer([2, 5, 5, 5, 5], SQUAD, FIRE, {"kills": 8}, {"hit": "none"}, {"lost": 2})
    table.answer("end")
    assert table.view()["result"] == {"winner": US, "why": "Communists: force morale is gone."}


def test_a_close_combat_is_settled_from_its_totals():
    table = firefight().answer(TWOS, SQUAD, f"assault:{THEIRS}", "move", {"yes": True})
    table.answer({"defenders": 2}, {"hit": "none"})
    assert table.card(THEIRS)["men"] == 6
    assert "the attacker wins" in table.log()


def test_a_squad_rides_in_a_carrier_and_is_thrown_out_when_it_is_destroyed():
    table = firefight(["truck"]).answer([2, 5, 5, 5, 5], f"2:{US}-support-truck-1", f"{US}-squad-2")
    assert table.card(f"{US}-squad-2a")["place"] == "aboard"
    table.answer("end-phase", TWOS, f"2:{THEIRS}", f"fire:{US}-support-truck-1")
    worst = {
        field["name"]: field.get("most") or field["choices"][-1]["id"]
        for field in table.asked["fields"]
    }
    table.answer(worst).until("Activate")
    assert table.card(f"{US}-support-truck-1")["place"] == "destroyed"
    assert table.card(f"{US}-squad-2a")["place"] == "table"


def sprung(*faces, ours=(), command=TWOS):
    table = dmz(ours, ["booby-trap"]).answer(command, SQUAD)
    table.act(VC, "claim", id="booby-trap")
    return table.answer(*faces)


def test_the_booby_trap_doubles_shock_pins_and_is_used_up():
    table = sprung([5], [3, 1], "hold")
    assert [table.card(team)["shock"] for team in (ONE_A, ONE_B)] == [2, 0]
    assert table.card(ONE_A)["caught"]
    table.answer(f"2:{US}-squad-2")
    assert table.claims(VC) == []


def test_a_scout_finds_the_trap_on_a_five():
    table = sprung([5], ours=[{"option": "scout", "squad": 1}])
    assert not table.card(ONE_A)["caught"]
    assert table.card(f"{VC}-support-boobytrap-1", US)["used"]


def test_a_trap_can_be_claimed_late_which_reopens_the_deployment():
    table = dmz(theirs=["booby-trap"]).answer([2, 2, 5, 5, 5], SQUAD, "hold")
    table.act(VC, "claim", id="booby-trap")
    assert table.answer([1], [1, 1]).asked["prompt"] == "Squad 1 has deployed"


def test_a_temporary_pin_stops_movement_and_lifts_by_itself():
    table = sprung([1], [1, 1], "hold", command=[2, 5, 5, 6, 6]).answer(TWOS, SQUAD)
    assert table.told("dmz.activation", unit="Squad 1"), "It can only stay put, and is not asked."
    table.answer("end-phase")
    assert not table.card(ONE_A)["caught"]
    assert "The temporary pin lifts from Team 1A and Team 1B" in table.log()


def dug_in():
    table = dmz([MINED])
    table.correct(THEIRS, place="table")
    return table.answer([2, 5, 5, 5, 5], SQUAD, f"dig-mined:{ONE_A}", "hold")


TRENCH = f"{US}-support-entrenchment-1"


def test_a_leader_fires_an_entrenchments_claymore_with_the_apps_rules_even_in_light_mode():
    table = dug_in().answer(FIVES, [3, 5, 5, 5, 5], f"3:{US}-squad-1-leader", f"claymore:{TRENCH}")
    table.answer({"range": "up-to-8in", "cover": "open"})
    assert table.asked["kind"] == "roll"
    table.dice.extend([3] + [1] * 30)
    table.answer("app")
    assert (table.card(THEIRS)["shock"], table.card(THEIRS)["caught"]) == (2, True)
    assert table.card(f"{TRENCH}-mines", US) == {"claymores": 0}
    assert f"claymore:{TRENCH}" not in table.options


def test_in_the_enemys_phase_a_claymore_costs_a_chain_of_command_die():
    table = dug_in().answer(TWOS, f"2:{THEIRS}", "move")
    assert table.claims(US) == []
    table = dug_in()
    table.correct(US, chain_dice=1)
    table.answer(TWOS, f"2:{THEIRS}", "move")
    table.act(US, "claim", id=f"claymore:{TRENCH}")
    assert table.answer("fire").card(US)["chain_dice"] == 0
    assert table.asked["prompt"] == "A claymore goes off at VC Squad 1"


def test_an_ambush_opens_with_its_claymores_and_loses_those_that_it_does_not_fire():
    table = dmz([{"option": "ambush", "claymores": 2}]).answer(FIVES, TWOS, f"2:{THEIRS}")
    table.act(US, "claim", id=f"ambush:{US}-support-ambush-1")
    table.answer(f"{US}-squad-1", "spring", "claymore", "fire", "outcome", {"shock": 2})
    table.answer("volley", {"shock": 1})
    assert (table.card(THEIRS)["shock"], table.card(THEIRS)["caught"]) == (3, True)
    assert "The claymores that were not fired are lost" in table.log(US)


def test_the_scouts_roll_comes_up_at_each_turns_end_while_he_is_on_the_table():
    table = dmz([{"option": "scout", "squad": 1}]).answer(TURN_ENDS)
    assert table.asked["prompt"] == "Command dice"
    table.answer([6, 6, 6, 2, 5], SQUAD, "hold")
    assert table.asked["prompt"] == "The scout with Team 1A"
    assert table.answer([6]).card(ONE_A)["scout"]
    assert not table.answer(TURN_ENDS, [1]).card(ONE_A)["scout"]


def test_a_players_arvn_platoon_calls_its_gunship_with_no_code():
    request = {"house": example("arvn", "house"), "forces": [example("arvn", "force"), "nva"]}
    table = Table("dmz/patrol", **request).until("Command dice", US).answer(TWOS, SQUAD)
    details = [card["detail"] for card in table.view(VC)["cards"] if card["id"] in {ONE_A, ONE_B}]
    assert details == ["5 M1 carbine", "1 M79, 4 M1 carbine"]
    table.correct(f"{US}-senior-1", place="table")
    table.correct(THEIRS, place="table")
    table.answer("hold", "end-phase").until("Command dice", US).answer([4] * 5, f"4:{US}-senior-1")
    table.answer(f"dmz.own.gunship:{US}-support-gunship-1:{THEIRS}", {"cover": "open"})
    table.answer([3, 3], [4] + [1] * 11, [3])
    assert table.card(THEIRS)["shock"] == 1


def test_a_support_that_is_only_a_reminder_is_secret_and_counts_its_uses():
    radio = {"name": "Radio", "cost": 1, "reminder": "roll a command die again", "uses": 2}
    table = dmz(["radio"], house={"dmz.supports.radio": radio})
    assert table.view(VC)["reminders"] == []
    for left in (1, 0):
        table.act(US, "use", id=table.view(US)["reminders"][0]["id"])
        assert table.view(VC)["reminders"][0]["uses"] == left
    assert "Free World used: Radio" in table.log(VC)


def test_a_claim_that_would_take_back_a_result_needs_consent_and_names_no_secret():
    table = dmz(theirs=["booby-trap"])
    table.correct(THEIRS, place="table")
    table.answer([2, 2, 5, 5, 5], SQUAD, FIRE, {"shock": 3})
    table.act(VC, "claim", id="booby-trap")
    assert table.card(THEIRS)["shock"] == 3
    assert "trap" not in str(table.view(US))
    table.act(US, "reply", agree=True)
    assert (table.card(THEIRS)["shock"], table.asked["prompt"]) == (0, "A booby trap on Squad 1")


def test_only_its_own_side_in_an_entrenchment_can_fire_its_claymore():
    table = dug_in()
    table.correct(US, chain_dice=1)
    table.correct(TRENCH, held_by=THEIRS)
    table.answer(TWOS, f"2:{THEIRS}", f"fire:{US}-squad-1", {"shock": 1})
    assert "interrupt" in table.claims(US)
    assert f"claymore:{TRENCH}" not in table.claims(US)


def test_a_team_that_breaks_leaves_its_entrenchment():
    table = dug_in().answer(TWOS, f"2:{THEIRS}", f"fire:{US}-squad-1", {"shock": 18})
    assert table.card(TRENCH)["held_by"] == "nobody"


def test_a_claymore_harms_only_the_teams_in_its_arc_and_pins_their_unit():
    table = Table("dmz/patrol", forces=[platoon("usmc", MINED), "nva"])
    table.answer({"morale": 11}, {"morale": 9}).until("Command dice")
    for team in (THEIRS, f"{VC}-squad-1b"):
        table.correct(team, place="table")
    table.answer([3, 5, 5, 5, 5], f"3:{US}-squad-1-leader", f"dig-mined:{ONE_A}", "hold")
    table.answer(f"claymore:{TRENCH}", {"range": "up-to-8in", THEIRS: "missed"})
    table.answer([3] + [1] * (table.asked["dice"]["number"] - 1))
    marks = [(c["shock"], c["caught"]) for c in map(table.card, (THEIRS, f"{VC}-squad-1b"))]
    assert marks == [(0, True), (2, True)]


def test_a_chain_of_command_die_can_still_be_spent_after_the_last_command_die():
    table = dmz()
    table.correct(US, chain_dice=1)
    table.answer(FIVES).act(US, "claim", id="end-turn")
    assert table.view()["status"] == "Turn 2 · phase 2 · Communists"


def test_a_leader_who_deploys_with_his_squad_can_put_it_on_overwatch_but_not_move_it():
    table = dmz().answer([3, 5, 5, 5, 5], f"3:{US}-squad-1-leader", "hold", "overwatch", ONE_A)
    assert table.card(ONE_A)["overwatch"]
    assert table.answer(f"command:{ONE_B}").told("dmz.activation", unit="Team 1B")


def test_ambushers_with_a_leader_fire_their_launcher_at_armour():
    table = Table("dmz/patrol", forces=[platoon("usmc", "m113"), platoon("nva", "ambush")])
    table.answer({"morale": 11}, {"morale": 9}).until("Command dice")
    table.answer(TWOS, f"2:{US}-support-m113-1", "empty")
    table.act(VC, "claim", id=f"ambush:{VC}-support-ambush-1")
    assert "RPG" in table.answer(f"{VC}-squad-1").asked["prompt"]
