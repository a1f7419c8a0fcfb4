"""Undo, consent, corrections, agreed outcomes, settings and reminders."""

import pytest

from tests.asking import refusal
from tests.playing import US, VC, dmz, firefight, raid

SQUAD, TARGET = f"2:{US}-squad-1", f"{VC}-squad-1a"
FIRE = f"fire:{TARGET}"


def test_a_choice_is_undone_with_no_trace():
    table = firefight().answer([2, 2, 2, 2, 2])
    log = table.log()
    table.answer(SQUAD, FIRE, {"kills": 0, "shock": 3})
    for _ in range(3):
        table.act(US, "undo")
    assert (table.card(TARGET)["shock"], table.log()) == (0, log)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answers", "seat", "why"),
    [
        (["app"], US, "dice were rolled"),
        ([[2, 2, 2, 2, 2], f"2:{US}-support-m48-1"], US, "a secret came out"),
        ([[2, 2, 2, 2, 2], SQUAD], VC, "it was not yours"),
        ([[2, 2, 2, 2, 2], SQUAD, FIRE, {"kills": 1}, {"hit": "none"}], US, "it was not yours"),
    ],
)
def test_undo_stops_at_a_die_a_reveal_or_the_opponents_answer(answers, seat, why):
    table = firefight(["m48"]).answer(*answers)
    assert not table.view(seat)["can_undo"]
    assert why in refusal(table.act, seat, "undo")


def test_going_further_back_takes_consent_and_stays_in_the_log():
    table = dmz().answer("app")
    table.act(US, "rewind", id="last")
    assert "other side" in refusal(table.act, US, "reply", agree=True)
    table.act(VC, "reply", agree=False)
    assert "refused" in table.log(US)
    assert table.asked["prompt"] != "Command dice"
    table.act(US, "rewind", id="last")
    table.act(VC, "reply", agree=True)
    assert table.asked["prompt"] == "Command dice"
    assert "Free World asked to take back the last answer, in “Command dice" in table.log(VC)
    assert "and Communists agreed" in table.log(VC)
    assert any(entry["struck"] and entry["faces"] for entry in table.view(VC)["log"])


def test_a_request_lapses_once_play_goes_on():
    table = dmz().answer([2, 2, 2, 2, 2])
    table.act(US, "rewind", id="last")
    table.answer(SQUAD)
    assert "Nothing is waiting" in refusal(table.act, VC, "reply", agree=True)


def test_a_correction_between_actions_applies_at_once_and_is_logged_for_both():
    table = firefight()
    table.act(US, "correct", card=TARGET, marker="shock", value=10)
    assert table.card(TARGET, VC)["pinned"]
    assert "Free World corrected VC Squad 1: shock from 0 to 10" in table.log(VC)


def test_a_correction_in_mid_action_waits_and_adds_to_what_the_action_does():
    table = firefight().answer([2, 2, 2, 2, 2], SQUAD, FIRE)
    table.act(VC, "correct", card=TARGET, marker="shock", value=2)
    assert table.card(TARGET)["shock"] == 0
    assert table.view(US)["waiting_edits"] == ["VC Squad 1, shock: +2 (by Communists)"]
    table.answer({"kills": 0, "shock": 3})
    assert table.card(TARGET)["shock"] == 5


def test_or_the_action_is_redone_with_the_correction():
    table = firefight().answer([2, 2, 2, 2, 2], SQUAD, FIRE)
    table.act(US, "correct", card=TARGET, marker="men", value=5)
    table.act(US, "redo")
    assert (table.card(TARGET)["men"], table.asked["prompt"]) == (5, "Activate")


def test_a_bad_correction_names_its_fault_and_changes_nothing():
    table = firefight()
    before = table.view()
    assert "'shock'" in refusal(table.act, US, "correct", card=TARGET, marker="shok", value=1)
    assert "men: -1" in refusal(table.act, US, "correct", card=TARGET, marker="men", value=-1)
    assert table.view() == before


def test_a_ruling_that_was_rolled_can_be_replaced_by_an_agreed_outcome():
    table = firefight(light=False).answer([2, 2, 2, 2, 2], SQUAD, FIRE, "ok")
    table.dice.extend([1] * 40)
    table.answer("app")
    table.act(VC, "rewind", id="ruling-1")
    table.act(US, "reply", agree=True)
    table.answer({"kills": 0, "shock": 4})
    assert table.card(TARGET)["shock"] == 4
    assert "as agreed: no kills, 4 shock" in table.log(VC)


def test_light_mode_asks_for_the_outcome_and_can_be_switched_in_the_middle_of_a_shot():
    table = firefight().answer([2, 2, 2, 2, 2], SQUAD, FIRE)
    assert table.asked["kind"] == "outcome"
    table.act(VC, "mode", light=False)
    assert table.asked["kind"] == "measure"
    assert "Communists gave the base game's dice to the app" in table.log(US)


def test_a_setting_changed_in_mid_game_holds_from_then_and_is_logged():
    table = raid()
    table.act("red", "change", key="raid.turns", value="1")
    assert "Red changed a setting. Turns in a game: 1, in place of 5" in table.log("white")
    assert table.until("Turn 1 is over").asked["options"][0]["label"] == "Score the game"
    assert "raid.turns" in refusal(table.act, "red", "change", key="raid.turns", value="many")


def test_a_reminder_counts_its_uses_and_its_timer_rings_once():
    table = raid()
    table.act("white", "remind", text="Smoke on the bridge", timer=1, uses=1)
    [reminder] = table.view("red")["reminders"]
    table.act("white", "use", id=reminder["id"])
    assert "no uses left" in refusal(table.act, "white", "use", id=reminder["id"])
    assert "Time is up" not in table.log()
    table.until("Turn 1 is over").answer("next").until("Select")
    assert table.log().count("Time is up: Smoke on the bridge") == 1


def test_conceding_ends_the_game_in_mid_action_and_can_be_taken_back_by_consent():
    table = firefight().answer([2, 2, 2, 2, 2], SQUAD, FIRE)
    table.act(VC, "concede")
    assert table.view(US)["result"] == {"winner": US, "why": "Communists conceded."}
    table.act(VC, "rewind", id="last")
    table.act(US, "reply", agree=True)
    assert table.asked["prompt"] == "Squad 1 fires at VC Squad 1"


def test_stopping_early_takes_consent_and_scores_the_game_as_it_stands():
    table = dmz().answer([2, 2, 2, 2, 2])
    table.correct(US, morale=8)
    table.act(US, "stop")
    assert not table.view()["over"]
    table.act(VC, "reply", agree=True)
    assert table.view()["result"]["winner"] == VC


def test_consent_to_one_request_is_not_consent_to_the_next():
    table = dmz().answer([2, 2, 2, 2, 2])
    table.act(VC, "rewind", id="last")
    seen = table.view(US)["proposal"]["id"]
    table.act(VC, "stop")
    assert "withdrawn" in refusal(table.act, US, "reply", agree=True, id=seen)
