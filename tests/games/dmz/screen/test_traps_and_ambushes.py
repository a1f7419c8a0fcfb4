"""The booby trap, ambushes and the scout, by geometry."""

import pytest

from tests.asking import refusal
from tests.patrolling import (
    GUN,
    HAIR,
    JUNIOR,
    M113,
    SCOUT,
    SENIOR,
    SQUAD,
    THEIR_SQUAD,
    A,
    B,
    Contact,
    V,
    W,
    across,
    area,
    gap,
    row,
    spots,
)
from tests.playing import US, VC

HERE = {"to": [60, 95]}
TRAP = f"{VC}-support-boobytrap-1"
DEPLOYMENTS = {
    "team": (f"1:{GUN}", HERE),
    "squad": (f"2:{SQUAD}", HERE),
    "vehicle": (f"2:{M113}", {"to": [60, 116]}, "empty"),
    "leader": (f"4:{SENIOR}", HERE),
}


def trapped(order, what, *faces, ours=(), **more):
    table = Contact({}, ours=["m113", *ours], theirs=["booby-trap"], trap=order, **more)
    return table.rolling(*faces).answer(*DEPLOYMENTS[what])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("order", "victims"),
    [
        ("squad", ["squad"]),
        ("vehicle", ["vehicle"]),
        ("anything", ["team", "squad", "vehicle"]),
        ("claim", []),
    ],
)
def test_a_trap_goes_off_by_its_standing_order_and_never_on_a_lone_leader(order, victims):
    assert [each for each in DEPLOYMENTS if trapped(order, each).card(TRAP)["used"]] == victims


@pytest.mark.parametrize("order", ["anything", "claim"])
@pytest.mark.parametrize(("what", "teams"), [("team", [GUN]), ("squad", [A, B])])
def test_it_puts_2_hits_on_infantry_with_shock_doubled_and_pins_them(order, what, teams):
    table = trapped(order, what, 5, 3, 1)
    if order == "claim":
        table.claim(VC, "booby-trap")
    assert sum(table.team(id).shock for id in teams) == 2
    assert all(table.team(id).caught for id in teams)
    assert table.asked["prompt"].endswith("has deployed")


def test_its_kills_take_figures_off_the_table():
    table = trapped("squad", "squad", 1, 5, 6, 6)
    assert [len(table.at(id)) for id in (A, B, JUNIOR)] == [3, 3, 1]


@pytest.mark.parametrize("order", ["vehicle", "claim"])
def test_a_vehicle_rolls_its_armour_against_it(order):
    table = trapped(order, "vehicle", 1, 1, 1, 1, 4)
    if order == "claim":
        table.claim(VC, "booby-trap")
    vehicle = table.state.vehicles[M113]
    assert (vehicle.shock, vehicle.faults) == (2, {"immobilised": True})


@pytest.mark.parametrize(
    ("ours", "face", "found"),
    [([], 5, False), ([], 6, True), ([SCOUT], 3, False), ([SCOUT], 4, True)],
)
def test_it_is_found_on_6_or_by_a_scout_on_4_and_is_used_up_either_way(ours, face, found):
    table = trapped("anything", "squad", face, ours=ours)
    assert table.team(A).caught != found
    assert not table.answer("hold", *DEPLOYMENTS["team"]).team(GUN).caught


def test_it_is_never_sprung_on_ambushers():
    jungle = area("jungle", 0, 85, 120, 120)
    table = Contact(
        {V: row(60, 60)}, jungle, ours=["ambush"], theirs=["booby-trap"], trap="anything", first=VC
    )
    table.answer(f"1:{V}", "move", "stay").claim(US, f"ambush:{US}-support-ambush-1")
    table.answer(SQUAD, HERE, "volley")
    assert (table.team(A).place, table.card(TRAP)["used"], table.claims(VC)) == ("table", False, [])


ASKED = {"house": {"dmz.breaking-in": "asked"}}


@pytest.mark.parametrize("bought", [[], ["booby-trap"]])
def test_if_breaking_in_is_asked_play_stops_whatever_the_enemy_holds(bought):
    table = Contact({}, theirs=bought, request=ASKED).answer(*DEPLOYMENTS["squad"])
    assert (table.asked["side"], table.options) == (VC, [*bought, "pass"])
    table.answer(*bought, "pass")
    assert (table.team(A).caught, table.asked["side"]) == (bool(bought), US)


AMBUSH = f"ambush:{VC}-support-ambush-1"
JUNGLE = area("jungle", 0, 0, 120, 52)


def exposed(*pieces, south=70, ours=(), theirs=("ambush",)):
    """A squad has just moved, with its nearest man that far south of (60, 0)."""
    placed = {A: row(60, south), B: row(60, south + 3)}
    table = Contact(placed, *pieces, ours=ours, theirs=theirs)
    return table.answer(f"2:{SQUAD}", "move", "stay")


@pytest.mark.parametrize(
    ("places", "said"),
    [
        ([(60, 20 + gap(12) + HAIR), *row(60, 50, 2)], 'the limit is 12"'),
        ([(60, 52.5), (63, 52.5), (60, 49)], "must be in cover"),
        (row(60, 15, 3), "could not see"),
    ],
)
def test_ambushers_are_in_cover_within_12_inches_of_a_point_and_in_sight(places, said):
    table = exposed(JUNGLE).claim(VC, AMBUSH).answer(V)
    assert said in refusal(table.answer, spots(*places))
    table.rolling(6, *[1] * 8, 3).answer(spots((60, 20 + gap(12)), *row(60, 50, 2)))
    assert (table.team(A).shock, table.at(V)[0]) == (1, (60, 52.98))


@pytest.mark.parametrize(("ours", "inches"), [([], 4), ([SCOUT], 10)])
def test_they_keep_over_4_inches_off_and_over_10_from_a_scouts_unit(ours, inches):
    table = exposed(JUNGLE, south=60, ours=ours).claim(VC, AMBUSH).answer(V)
    too_close = spots(*row(60, 60 - gap(inches), 3))
    assert f'That is {inches}" from' in refusal(table.answer, too_close)
    table.answer(spots(*row(60, 60 - gap(inches) - HAIR, 3)))
    assert "VC Team 1A fires at Squad 1" in table.log()


def test_a_chain_of_command_die_ambushes_with_a_team_and_the_support_with_a_squad_too():
    table = Contact({A: row(60, 70)}, JUNGLE)
    table.correct(VC, chain_dice=1)
    table.answer(f"1:{A}", "move", "stay").claim(VC, "ambush")
    assert (W in table.options, THEIR_SQUAD in table.options) == (True, False)
    assert THEIR_SQUAD in exposed(JUNGLE).claim(VC, AMBUSH).options


@pytest.mark.parametrize("pieces", [[], [JUNGLE, across("wall", 60)]])
def test_no_ambush_is_offered_without_cover_that_has_a_view(pieces):
    assert exposed(*pieces).claims(VC) == []


def test_nor_if_the_cover_is_too_small_as_a_claim_would_give_it_away():
    bush = area("jungle", 60.7, 44.7, 66, 46.7)
    for enemy, claims in (("vc-main", [AMBUSH]), ("vc-local", [])):
        table = Contact({A: row(60, 70)}, bush, theirs=["ambush"], enemy=enemy)
        assert table.answer(f"1:{A}", "move", "stay").claims(VC) == claims


def emblems(table, team):
    return [model["emblem"] for model in table.view(VC)["board"]["models"] if model["unit"] == team]


def test_the_scout_is_a_figure_of_his_own_with_a_rifle():
    table = Contact({V: row(60, 60)}, ours=[SCOUT]).answer(*DEPLOYMENTS["squad"])
    assert emblems(table, A) == ["grenade-launcher", "rifle", "rifle", "rifle", "scout"]
    assert "7 × Assault rifle" in table.answer(f"fire:{V}").log()


def test_he_is_his_teams_last_casualty():
    table = Contact({A: row(60, 70, 3), V: row(60, 50, 2)}, ours=[SCOUT], first=VC)
    table.answer(f"1:{V}").rolling(6, 6, 1, 1, 1, 1, 6, 6).answer(f"fire:{A}")
    assert (emblems(table, A), table.at(A)) == (["scout"], [(66, 70)])


@pytest.mark.parametrize(("face", "figures"), [(1, 2), (2, 3)])
def test_on_a_1_at_the_turns_end_his_figure_goes_and_the_smaller_team_may_be_pinned(face, figures):
    table = Contact({A: row(60, 70, 3)}, ours=[SCOUT])
    table.correct(A, shock=3)
    table.next_turn(face)
    assert (len(table.at(A)), table.team(A).pinned) == (figures, figures == 2)
    assert table.card(US)["morale"] == 8
