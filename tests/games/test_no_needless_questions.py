"""A real table is never asked what has one answer."""

import random

import pytest

from tests.playing import GAMES, US, VC, Table, firefight, paired
from warumpire.rulings import OneOf, Whole

PAUSES = {
    "dmz.patrol": "It waits while the patrol phase is played on the table.",
    "raid.deploy": "It waits while the figures are set out.",
    "dmz.game-end": "It leaves the loser time for a claim or a correction.",
    "dmz.missions": "The same, when an objective decides the game.",
    "raid.maintenance": "It leaves time for a card, before the hands are discarded.",
    "activate": "Its options may rest on secrets.",
    "dmz.deploy": "The same, for a unit that has just come on.",
}
GUN, V = f"{US}-team-1", f"{VC}-squad-1a"


def has_one_value(field):
    kind = field.kind
    if isinstance(kind, Whole):
        return kind.least == kind.most
    return isinstance(kind, OneOf) and len(kind.choices) == 1


def is_needless(question):
    if question.kind == "roll":
        return question.handful.is_foregone
    options = [option for option in question.options if not option.aside]
    return len(options) == 1 and all(map(has_one_value, question.fields))


@pytest.mark.parametrize("light", [True, False])
@pytest.mark.parametrize(
    "asked_for",
    [
        GAMES["dmz, with every support"],
        GAMES["raid, with titles and a player's clan"],
        {"scenario": "dmz/village-sweep"},
        {"scenario": "raid/steal-the-scroll"},
    ],
    ids=lambda each: each["scenario"],
)
def test_every_question_has_a_choice_of_answers(asked_for, light):
    table, pick = Table(**asked_for | {"light": light}), random.Random(1).choice
    for _answer in range(80):
        for question in table.match.pending.values():
            assert {question.rule, question.key} & PAUSES.keys() or not is_needless(question), (
                question.prompt
            )
        if not table.state.result:
            answers = next(iter(table.match.pending.values())).suggested
            table.answer("keep" if "keep" in answers else pick(answers))


def test_six_kills_are_sure_to_hit_a_leader():
    table = firefight()
    table.correct(f"{VC}-squad-1-leader", place="table")
    table.answer([1, 2, 3, 3, 4], f"2:{US}-squad-1", f"fire:{V}", {"kills": 6})
    [question] = table.answer("work-out").match.pending.values()
    assert "killed" in question.handful.table.results


def test_firers_with_no_dice_left_are_asked_for_no_result():
    table = firefight(house={"dmz.weapons.belt-gun.dice": 1})
    table.correct(GUN, place="table", men=2, shock=2)
    table.answer([1, 2, 3, 3, 4], f"1:{GUN}", f"fire:{V}")
    assert table.asked["rule"] == "dmz.activation"


def test_an_outcome_that_no_die_could_alter_is_not_asked_for():
    table = paired("white-unit-4", house={"raid.profiles.warrior.honour": 0})
    table.correct("red-unit-3", figures=2)
    table.answer("shoot:red-unit-3", {"blows": "2"})
    assert (table.state.units["red-unit-3"].fleeing, table.asked["rule"]) == (True, "raid.flee")


def test_a_leader_with_one_unit_to_lead_is_not_asked_which():
    table = paired("white-unit-1")
    for id in ("white-unit-2", "white-unit-3"):
        table.correct(id, used=True)
    assert table.answer("lead").state.pair[0].units == ["white-unit-1", "white-unit-4"]
