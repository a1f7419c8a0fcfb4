"""What DMZ's expert makes of a position."""

import pytest

from tests.patrolling import (
    GUN,
    JUNIOR,
    M113,
    SQUAD,
    THEIR_JUNIOR,
    A,
    B,
    Contact,
    V,
    W,
    area,
    row,
)
from tests.playing import US, VC
from warumpire.app.play import starting
from warumpire.games.dmz.bots.expert import planner, riding
from warumpire.games.dmz.bots.expert.spending import Activatable, Task, best_plan

THEIR_RESERVES = [f"{VC}-squad-{n}{team}" for n in (2, 3) for team in "ab"]


def asked(table):
    question = next(iter(table.match.pending.values()))
    expert = starting.players("dmz", {question.seat: "expert"}, 0)[question.seat]
    return expert, table.match.moment(question), question


def decision(table):
    expert, moment, question = asked(table)
    return expert.answer(moment, question)


def mind(table):
    expert, moment, _ = asked(table)
    return expert.search.planner(expert.outlook(moment))


def fire(team, worth):
    return Task(worth, frozenset([team]))


def test_dice_are_added_up_if_a_leader_would_do_more_than_they_do_apart():
    tasks = [fire("a", 3), fire("b", 2), fire("c", 2)]
    teams = [Activatable(id, 1, id, [task]) for id, task in zip("abc", tasks, strict=True)]
    senior = Activatable("senior", 4, "senior", tasks, most=3)
    assert [(s.activation.id, s.dice) for s in best_plan([1, 3], [*teams, senior])] == [
        ("senior", (1, 3))
    ]
    assert [s.activation.id for s in best_plan([1, 1], [*teams, senior])] == ["a", "b"]


def test_no_team_is_counted_on_twice():
    both = [Activatable(str(score), score, str(score), [fire("a", 3)]) for score in (1, 2)]
    assert len(best_plan([1, 2], both)) == 1


def test_it_fires_at_the_unit_that_is_about_to_break_and_says_why():
    table = Contact({GUN: row(58, 90, 2), W: row(20, 60, 6), f"{VC}-squad-2b": row(80, 60, 6)})
    table.correct(W, shock=6)
    made = decision(table.answer(f"1:{GUN}"))
    assert made.answer == f"fire:{W}"
    assert "most harm" in str(made.why)


def test_it_gives_a_gun_its_second_man():
    table = Contact({V: [(50, 20)], W: row(54, 20, 6), THEIR_JUNIOR: [(56, 16)]}, first=VC)
    table.answer(f"3:{THEIR_JUNIOR}")
    transfer = next(o for o in asked(table)[2].options if o.order == "transfer")
    assert mind(table).order(transfer) > 0
    table.answer(transfer.id)
    table.answer(decision(table).answer)
    assert (table.team(V).men, table.team(W).men) == (2, 5)


def test_it_takes_the_jump_off_point_that_wins_the_game():
    table = Contact({A: row(55, 30), B: row(55, 34)})
    table.correct(VC, captured=1)
    table.answer(f"2:{SQUAD}")
    table.answer(decision(table).answer)
    assert decision(table).answer == {"to": [60, 20]}


@pytest.mark.parametrize(("morale", "leaves"), [(3, True), (4, False)])
def test_it_slips_away_once_the_free_world_is_shaken(morale, leaves):
    table = Contact({W: row(52, 28, 6), GUN: row(10, 110, 2)}, first=VC)
    table.correct(US, morale=morale)
    table.answer(f"1:{W}", "move")
    table.rolling(6, 6).answer({"to": [60, 20]})
    assert (decision(table).answer == "withdraw") == leaves


@pytest.mark.parametrize(("ride", "aboard"), [(60, SQUAD), (100, "empty")])
def test_a_squad_rides_only_if_it_has_far_to_go(monkeypatch, ride, aboard):
    monkeypatch.setattr(riding, "RIDE", ride)
    table = Contact({}, ours=["m113"]).answer(f"2:{M113}", {"to": [60, 115]})
    assert decision(table).answer == aboard


def test_it_tries_out_an_order_that_it_knows_nothing_of(monkeypatch):
    monkeypatch.setattr(planner, "KNOWN", planner.KNOWN - {"weapon"})
    table = Contact({A: row(55, 70), JUNIOR: [(58, 74)], W: row(52, 55, 6)})
    table.answer(f"3:{JUNIOR}")
    expert, moment, question = asked(table)
    tried = expert.weigh(moment, mind(table).ideas(question))
    assert "weapon:grenade" in [each.idea.decision.answer for each in tried]


def test_a_close_combat_is_tried_out_alike_whatever_the_enemy_has_hidden(monkeypatch):
    monkeypatch.setattr(planner, "CLOSE", 99)
    placed = {A: row(55, 70), B: row(55, 74), W: row(55, 54, 3)}
    found = []
    for hidden in ([], ["booby-trap", "ambush", "tripod-gun-team", "extra-squad"]):
        table = Contact(placed, area("jungle", 0, 0, 120, 45), theirs=hidden).answer(f"2:{SQUAD}")
        expert, moment, question = asked(table)
        tried = expert.weigh(moment, mind(table).ideas(question))
        found.append([(each.idea.decision.answer, each.results) for each in tried])
    assert found[0] == found[1]
    assert {answer for answer, _ in found[0]} == {f"assault:{W}", f"fire:{W}"}
