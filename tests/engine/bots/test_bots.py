"""What must hold of every bot, in both games."""

import random
from dataclasses import replace

import pytest

from tests.engine.match.test_secrets import dealer
from tests.playing import US, VC, Table, platoon
from warumpire.app.play import autoplay, starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.engine.bots.players import BOTS
from warumpire.engine.history.snapshots import frozen
from warumpire.errors import UmpireError
from warumpire.plugins.installed import GAMES

THINKERS = ("greedy", "veteran")
SHORT = stock_house().changed_by({"dmz.most-phases": 12, "raid.turns": 3})


def between(id, *bots, house=SHORT):
    return autoplay.between(all_scenarios()[id], house, bots)


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("id", ["raid/patrol", "dmz/river-crossing"])
def test_a_trial_is_the_same_game_as_one_that_is_kept_for_replay(id, bot):
    plan = between(id, bot, "greedy")
    trial, (_, match) = autoplay.Trials(plan).play(3), autoplay.play(plan, 3)
    answers = sum(record.is_answer for step in match.steps for record in step.records)
    lost = {s: sum(match.ruleset.casualties(match.state, s).values()) for s in match.state.names}
    assert (trial.winner, trial.decisions, trial.casualties) == (
        match.state.result.winner,
        answers,
        lost,
    )
    assert set(trial.rules) == {entry.event.rule for entry in match.log.entries} - {""}


@pytest.mark.slow
@pytest.mark.parametrize("id", ["raid/murder", "dmz/firebase-at-night"])
def test_thinking_moves_neither_the_dice_nor_the_state_and_gives_one_answer(id):
    plan = between(id, "veteran", "veteran", house=stock_house())
    (_, thoughtful), (_, plain) = (autoplay.set_up(plan, 1) for _ in range(2))
    for _ in range(40):
        before, think = frozen(thoughtful.state), thoughtful.bots_turn()
        assert think() == think()
        assert frozen(thoughtful.state) == before
        for match in (thoughtful, plain):
            match.answer(*match.bots_turn()())
    assert frozen(thoughtful.state) == frozen(plain.state)


@pytest.mark.slow
@pytest.mark.parametrize("bot", THINKERS)
@pytest.mark.parametrize("id", ["raid/survive", "dmz/firebase-at-night"])
def test_with_no_budget_at_all_a_bot_still_has_a_legal_move(id, bot):
    _, match = autoplay.set_up(between(id, bot, bot), 2)
    match.players.update({side: replace(each, budget=0) for side, each in match.players.items()})
    assert len(list(autoplay.moves(match))) > 10
    assert match.state.result


def twins(game):
    """Two games that differ only in one side's secrets, and the side that must not know."""
    if game == "raid":
        return [Table("raid/patrol", throw=dealer(n), mode="screen") for n in (0, 3)], "white"
    mined = [{"option": "entrenchment", "claymores": 1}, {"option": "ambush", "claymores": 2}]
    forces = {
        "trap": [
            ["us-army", platoon("vc-main", *each)]
            for each in (["booby-trap", "ambush", "sniper", "extra-squad"], [])
        ],
        "claymores": [[platoon("us-army", *each), "nva"] for each in ([*mined, "m48"], [])],
    }[game]
    tables = [Table("dmz/river-crossing", forces=each, mode="screen") for each in forces]
    return tables, US if game == "trap" else VC


@pytest.mark.slow
@pytest.mark.parametrize("bot", [*THINKERS, "expert"])
@pytest.mark.parametrize("game", ["raid", "trap", "claymores"])
def test_a_move_never_depends_on_a_secret(game, bot):
    """The side with the secrets plays alike in both games, and never uses them."""
    (tables, side), pick, decided = twins(game), random.Random(1).choice, 0
    id = "raid" if game == "raid" else "dmz"
    [player], tactics = starting.players(id, {side: bot}, 0).values(), GAMES[id].tactics
    while decided < 25 and not tables[0].state.result:
        asked = [next(iter(table.match.pending.values())) for table in tables]
        if asked[0].seat == side:
            one, other = (
                player.answer(t.match.moment(q), q) for t, q in zip(tables, asked, strict=True)
            )
            assert one == other
            answers, decided = [one.answer] * 2, decided + 1
        else:
            first, second = (question.suggestions() for question in asked)
            shared = [each for each in first if each in second]
            answers = ["claim"] * 2 if "claim" in shared else [pick(shared)] * 2
            answers = (
                ["keep" if "keep" in each else "buy" for each in (first, second)]
                if "buy" in shared
                else answers
            )
        for table, question, answer in zip(tables, asked, answers, strict=True):
            table.match.answer(question.seat, answer)
    assert decided == 25
    assert frozen(tables[0].state) != frozen(tables[1].state)
    known = [tactics.known_to(table.state, side) for table in tables]
    for state in known:
        for each in state.sides.values() if id == "dmz" else ():
            each.force, each.points, each.year = "", None, None
    assert frozen(known[0]) == frozen(known[1])


@pytest.mark.slow
def test_a_bots_reasons_are_logged_but_not_those_that_would_give_its_supports_away():
    _, match = autoplay.play(between("dmz/attack-and-defend", "veteran", "greedy"), 0)
    thoughts = [entry.event for entry in match.log.entries if entry.event.kind == "thought"]
    assert {event.side for event in thoughts} == {US, VC}
    assert not any("for the points" in str(event.text) for event in thoughts)
    told = (str(entry.event.text) for entry in match.log.entries)
    bought = [text for text in told if text.startswith("Your supports")]
    assert any("none" not in text for text in bought)


@pytest.mark.slow
def test_the_veteran_beats_random_play_on_either_side():
    for bots, side in ((("veteran", "random"), "white"), (("random", "veteran"), "red")):
        trials = autoplay.Trials(between("raid/patrol", *bots, house=stock_house()))
        assert [trials.play(seed).winner for seed in range(2)] == [side] * 2


def test_a_scenario_with_no_map_takes_only_random_bots():
    with pytest.raises(UmpireError, match="has no map, and greedy needs one"):
        between("pioneers/works", "greedy", "random")
