import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.asking import outcome, refusal
from tests.clauses.clauses import (
    MODES,
    SCREEN,
    TABLE,
    by_tape,
    for_mode,
    on_screen,
    play_out,
    plays,
)
from tests.clauses.dmz_games import Fight
from tests.patrolling import IN, M113, A, V, spots
from tests.playing import US, VC, Stored, Table, clan, found, plan
from warumpire.app.rules.catalogue import RULINGS, origins
from warumpire.games.pioneers.in_dmz.play import built as built_in_dmz
from warumpire.games.pioneers.in_raid.play import built
from warumpire.games.raid.fieldworks import standing
from warumpire.rulings.origins import Origin

LEVELS = ("raw", "trained", "veteran", "elite")
HERO, GUARD = {"rank": "hero"}, {"rank": "warrior", "figures": 3}


def sappers(level, rank="warrior"):
    return {"rank": rank, "figures": 3, "pioneer": level}


def raid(mode, *units, scenario="raid/patrol", points=100):
    """The first side's pioneers are asked what they build."""
    forces = [clan(HERO, GUARD, *units, points=points), clan(HERO, GUARD)]
    game = Table(scenario, mode=mode, forces=forces).until("what do they build")
    game.act("umpire", "mode", rolls_unasked=True)
    return game


def work(game, kind, *faces):
    """It goes wherever is first suggested."""
    game.dice.extend(faces)
    game.answer(kind)
    while game.asked["rule"].startswith("pioneers."):
        game.answer(game.asked["suggestions"][0])
    [done] = built(game.state).works
    return done


@plays("pioneers.independent", "pioneers.example-elite-with-poor-skill")
def test_training_and_skill_go_their_own_ways(mode):
    assert work(raid(mode, sappers("raw", "elite")), "trenches", 6, 6).sections == 1
    game = raid(mode, sappers("elite", "warrior"))
    assert work(game, "trenches", 6, 6, 6, 6).sections == 4
    return game


@plays("pioneers.one-unit")
def test_a_force_with_two_units_of_them_is_refused(mode):
    assert "pioneer" in refusal(raid, mode, sappers("raw"), sappers("raw"))
    return raid(mode, sappers("raw"))


@plays("pioneers.cost", "pioneers.example-trained-cost")
def test_trained_pioneers_cost_ten_points_more(mode):
    """The rest of the force comes to 90 points."""
    elite = {"rank": "elite", "figures": 4}
    assert "costs 105 points" in refusal(raid, mode, elite, sappers("veteran"))
    return raid(mode, elite, sappers("trained"))


@pytest.mark.parametrize(
    ("level", "faces", "sections"),
    [
        ("raw", [6, 6], 1),
        ("trained", [3, 4, 6, 6], 2),
        ("trained", [3, 3], 1),
        ("veteran", [3, 3, 3, 4], 2),
        ("veteran", [6, 6] * 3, 3),
        ("elite", [2, 3, 3, 3], 3),
        ("elite", [6, 6] * 3, 4),
    ],
)
@plays(*(f"pioneers.{level}-sections" for level in LEVELS), "pioneers.scores")
def test_each_level_builds_its_sections(mode, level, faces, sections):
    game = raid(mode, sappers(level))
    assert work(game, "sandbags", *faces).sections == sections
    return game


@plays("pioneers.one-work", "pioneers.section-length", "pioneers.in-zone")
def test_one_kind_is_built_before_anyone_deploys_and_needs_no_leave_in_the_zone(mode):
    game = raid(mode, sappers("raw"))
    assert {"trenches", "sandbags", "roadblocks", "anti-tank-barriers"} <= set(game.options)
    done = work(game, "trenches")
    assert game.asked["rule"] == "raid.deploy"
    if mode == SCREEN:
        assert [section.size for section in done.laid] == [pytest.approx(4 * IN)]
    else:
        assert 'about 4" long' in game.told("pioneers.placement")[0]["text"]
    return game


def in_dmz(mode, placed, *pieces, answers, faces=(), level="raw", **more):
    ours = [{"option": "pioneers", "squad": 2, "pioneer": level}, "m113"]
    return Fight(
        mode, placed, *pieces, ours=ours, work=for_mode(mode, answers), faces=faces, **more
    )


@pytest.mark.parametrize("leave", ["yes", "no"])
@plays("pioneers.by-leave")
def test_outside_the_zone_it_takes_the_other_sides_leave(mode, leave):
    outside = on_screen(spots((60, 60))), by_tape(yes=False)
    again = [on_screen(spots((60, 90)))] * (leave == "no")
    game = in_dmz(mode, {}, answers=["sandbags", *outside, leave, *again])
    assert ("stays in the zone" in game.log()) == (leave == "no")
    laid = built_in_dmz(game.state).works[0].laid
    assert mode == TABLE or laid[0].at == (60, 60 if leave == "yes" else 90)
    return game


@plays("pioneers.pontoons")
def test_pontoons_are_counted_as_sections(mode):
    game = raid(mode, sappers("veteran"), scenario="raid/the-last-bridge")
    assert work(game, "pontoon-bridge", 3, 4, 3, 3).sections == 2
    return game


@pytest.mark.parametrize("scenario", ["the-last-bridge", "a-tunnel-inside"])
@plays("pioneers.repair-check", "pioneers.scores")
def test_the_broken_bridges_of_the_missions_can_be_repaired(mode, scenario):
    game = raid(mode, sappers("raw"), scenario=f"raid/{scenario}")
    assert [each.passage.foot for each in standing(game.state, game.match.rules)] == ["impassable"]
    assert work(game, "bridge-repair", 4, 4).bridge == "provisional"
    assert [each.passage.foot for each in standing(game.state, game.match.rules)] == ["obstacle"]
    return game


RIVER = {"kind": "water", "line": [(0, 60), (120, 60)], "width": 6}
BRIDGE = {"kind": "bridge", "broken": True, "at": (60, 60), "size": (12, 14)}


def crossing(game, id):
    """What the bridge is to troops who stand just south of its middle."""
    beyond = spots((60, 55))
    if id == M113:
        game.do(f"2:{M113}")
        if "cross" in game.options:
            return "obstacle"
    game.do(*(["drive:2"] if id == M113 else [f"1:{A}", "move"]))
    if game.mode == TABLE:
        told = game.asked["detail"] if id == A else game.log()
        return (
            "impassable"
            if "Impassable" in told
            else "obstacle"
            if "low" in told.split()
            else "normal"
        )
    shown = game.preview(beyond)
    return "impassable" if not shown.legal else "obstacle" if "obstacle" in shown.text else "normal"


@pytest.mark.parametrize(
    ("roll", "foot", "heavy"),
    [
        (6, "impassable", "impassable"),
        (7, "obstacle", "impassable"),
        (8, "normal", "obstacle"),
        (9, "normal", "normal"),
    ],
)
@plays(*(f"pioneers.repair-{each}" for each in ("failure", "provisional", "nearly", "complete")))
def test_each_repair_lets_its_troops_over(mode, roll, foot, heavy):
    for id, passage in ((A, foot), (M113, heavy)):
        repair = {"answers": ["bridge-repair"], "faces": [3, roll - 3], "level": "trained"}
        game = in_dmz(mode, {id: [(60, 64.5)]}, RIVER, BRIDGE, **repair)
        assert crossing(game, id) == passage
    return game


@pytest.mark.parametrize("mode", MODES)
def test_a_shot_at_men_in_a_trench_is_at_hard_cover(mode):
    answers = ["trenches", on_screen(spots((60, 80)))]
    game = in_dmz(mode, {A: [(60, 80)], V: [(60, 50)]}, answers=answers, first=VC)
    game.do(f"1:{V}").rolling(6, 1, 1, 1, 5).do(f"fire:{A}", by_tape(cover="trenches"))
    assert game.harm(A) == [(0, 1, False)]


def test_a_table_may_say_that_a_move_crosses_the_sandbags():
    game = in_dmz(TABLE, {A: [(60, 84)]}, answers=["sandbags"]).do(f"1:{A}", "move")
    game.rolling(2, 5).do({"obstacle": f"{US}-sandbags"})
    assert game.told("dmz.move")[-1]["text"].endswith('up to 5".')


def test_a_table_of_raid_is_told_the_going_and_offered_the_cover():
    game = raid(TABLE, sappers("raw") | {"equipment": ["bow"]})
    work(game, "sandbags")
    game.act("umpire", "mode", light=False)
    game.until("Who acts first").answer("white", "white-unit-3", "red-unit-2")
    assert "takes 2 cm of a move: sandbags" in game.asked["detail"]
    assert game.answer("shoot:red-unit-2", {"cover": "sandbags"}).state.units["red-unit-2"].in_cover


def battle(club, campaign, mode):
    forces = [{"campaign": campaign}, clan(HERO, GUARD)]
    return Stored(club, club.start(plan("raid/patrol", club.rosters, mode=mode, forces=forces)).id)


@pytest.mark.parametrize("level", ["trained", "raw"])
@plays("pioneers.refill", "pioneers.skill-lost")
def test_a_refill_after_one_battle_costs_a_level_in_the_next(mode, club, level):
    id = found(club, "raid", clan(HERO, GUARD, sappers(level)))
    first = battle(club, id, mode).until("Who acts first")
    first.correct("white-unit-3", figures=1)
    play_out(first)
    with club.rosters.changing_force(id) as campaign:
        campaign.refill("unit-3", "recruits")
    game = battle(club, id, mode).until("Who acts first")
    left = outcome("pioneers.refill", level=level).level
    assert game.state.units["white-unit-3"].skills.get("pioneers") == left
    assert (left, bool(game.told("pioneers.one-work"))) in {("raw", True), (None, False)}
    return game


@settings(max_examples=8, phases=[Phase.generate])  # shrinking whole games takes minutes
@given(st.sampled_from(LEVELS), st.lists(st.integers(1, 6), min_size=4, max_size=4))
def test_the_same_dice_build_the_same_at_the_desk_at_a_table_and_on_screen(level, faces):
    for mode in MODES:
        game = raid(mode, sappers(level), scenario="raid/the-last-bridge")
        sections = work(game, "trenches", *faces).sections
        used = [face for entry in game.told("pioneers.score-check") for face in entry["faces"]]
        assert sections == outcome("pioneers.sections", used, level=level).sections
        game = raid(mode, sappers(level), scenario="raid/the-last-bridge")
        repair = work(game, "bridge-repair", *faces[:2]).bridge
        assert repair == outcome("pioneers.bridge", faces[:2], level=level).bridge
        assert (repair != "failure") == outcome(
            "pioneers.score-check", faces[:2], level=level
        ).passed


def test_every_other_ruling_of_theirs_rolls_no_dice_and_is_played_above():
    ours = {
        id for id in RULINGS if id.startswith("pioneers.") and origins()[id] is Origin.SUPPLEMENT
    }
    rolled = {"sections", "bridge", "score-check"}
    assert ours == {f"pioneers.{id}" for id in (*rolled, "cost", "refill", "one-work", "placement")}
