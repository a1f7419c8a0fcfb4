import csv
import io
import pickle
import random
import re
from collections import Counter
from html.parser import HTMLParser

import pytest

from tests.mapping import SIDES, scenario
from tests.playing import clan
from warumpire.app.play import autoplay
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.app.studies.study import design, run_study
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.errors import UmpireError
from warumpire.lab.scheduler import Alone
from warumpire.lab.totals import MOST_FAILURES_KEPT, Failure, GameTotals, Totals
from warumpire.web.report_files import written

WORKS, RANDOMS = "pioneers/works", ["random", "random"]
BRAWL = find_scenario(scenario(table=[40, 40], turns=2))


def fixed_games(monkeypatch, play):
    """`play` gives the winner, from the bots by side and the seed."""

    def trial(trials, seed):
        winner, lost = play(trials._plan.bots, seed), dict.fromkeys(trials._plan.bots, 0)
        return autoplay.PlayedOut(winner, 1, 1, lost, Counter(), [])

    monkeypatch.setattr(autoplay.Trials, "play", trial)


def as_file(study, format):
    return written(study.findings(), study.map(), format)


@pytest.mark.slow
def test_totals_are_those_of_the_games_played_one_by_one():
    study = design(BRAWL, 8, RANDOMS, seed=3)
    study.run(Alone())
    found, trials = study.findings(), autoplay.Trials(study.schedule.arms[0].plan(RANDOMS))
    games = [trials.play(study.schedule.seed_of(number)) for number in range(8)]
    for side in found["sides"]:
        assert side["wins"] == sum(game.winner == side["id"] for game in games)
        lost = sum(game.casualties[side["id"]] for game in games)
        assert side["casualties"]["mean"]["value"] == lost / 8
    assert sum(cell["figures"] for cell in found["fallen"]) == sum(len(g.fallen) for g in games) > 0
    assert found["decisions"] == sum(game.decisions for game in games)
    for rule in found["rules"]:
        assert rule["games"] == sum(rule["id"] in game.rules for game in games)
        assert rule["times"] == sum(game.rules[rule["id"]] for game in games)


def test_totals_do_not_depend_on_the_batches_or_their_order():
    schedule = design(WORKS, 60, RANDOMS, seed=1, against_house={"name": "Same"}).schedule
    batches, merged = [range(n, n + 5) for n in range(0, 60, 5)], Totals()
    random.Random(1).shuffle(batches)
    for batch in batches:
        merged.merge(pickle.loads(pickle.dumps(schedule.play(batch)[0])))
    assert merged == schedule.play(range(60))[0]


@pytest.mark.slow
def test_totals_hardly_grow_with_the_games():
    schedule = design(WORKS, 1, RANDOMS, seed=1).schedule
    few, many = (len(pickle.dumps(schedule.play(range(n))[0])) for n in (100, 1000))
    assert many < 1.2 * few


def test_totals_are_read_back_as_they_were_stored():
    totals = Totals()
    fallen = [("red", (5, -1)), ("red", (6, -2))]
    totals.note(GameTotals({"length": 3}, 9, {"raid.fall": 2}, fallen), GameTotals({"length": 1}))
    totals.keep([Failure(0, True, "error", "It broke.")])
    assert thawed(Totals, frozen(totals)) == totals


def test_no_two_games_share_a_seed_even_between_neighbouring_studies():
    schedules = [design(WORKS, 1, RANDOMS, seed=seed, swap=True).schedule for seed in (1, 2, -1)]
    assert len({each.seed_of(number) for each in schedules for number in range(500)}) == 1500


def test_a_mirror_match_with_seats_swapped_is_even_within_its_interval():
    found = run_study(WORKS, 400, RANDOMS, seed=1, swap=True, workers=0)
    even = sum(found["wins"]) / 2 / found["games"]
    assert all(b["win_rate"]["low"] < even < b["win_rate"]["high"] for b in found["bots"])
    assert found["wins"] != [side["wins"] for side in found["sides"]]


def test_swapping_gives_each_bot_each_side_of_each_seed(monkeypatch):
    seen = []
    fixed_games(monkeypatch, lambda bots, seed: seen.append((seed, bots["white"])) or "white")
    found = run_study(BRAWL, 10, ["greedy", "random"], swap=True, workers=0)
    assert (found["wins"], [side["wins"] for side in found["sides"]]) == ([5, 5], [10, 0])
    assert (len(set(seen)), len({seed for seed, _ in seen})) == (10, 5)


def test_wins_follow_a_bot_from_side_to_side(monkeypatch):
    fixed_games(monkeypatch, lambda bots, seed: next(s for s in bots if bots[s] == "greedy"))
    assert run_study(BRAWL, 9, ["random", "greedy"], swap=True, workers=0)["wins"] == [0, 9]


def test_wins_draws_timeouts_and_errors_sum_to_the_games(monkeypatch):
    def play(bots, seed):
        if seed % 5 > 2:
            raise autoplay.Stalled if seed % 5 == 3 else ZeroDivisionError
        return ["blue", "red", None][seed % 5]

    fixed_games(monkeypatch, play)
    found = run_study(WORKS, 100, RANDOMS, workers=0)
    ends = [*found["wins"], found["draws"], found["timeouts"], found["errors"]]
    assert all(ends)
    assert sum(ends) == found["games"] == 100
    assert len(found["failures"]) == MOST_FAILURES_KEPT


def test_an_empty_side_is_an_error():
    with pytest.raises(UmpireError, match="Red"):
        run_study(BRAWL, 5, RANDOMS, forces={"red": clan()}, workers=0)


def test_a_comparison_with_no_change_differs_in_no_game():
    found = run_study(WORKS, 50, RANDOMS, against_forces={"red": "field-company"}, workers=0)
    assert found["against"]["sides"] == found["sides"]
    assert found["difference"]["length"]["mean"] == {"value": 0, "low": 0, "high": 0}


def test_each_arm_of_a_comparison_is_the_study_that_it_would_be_alone():
    field = find_scenario(scenario(table=[40, 40]))
    short, long, monks = {"raid.turns": 1}, {"raid.turns": 2}, {"red": "temple-monks"}
    changes = {"against_house": long, "against_forces": monks}
    both = run_study(field, 5, RANDOMS, house=short, workers=0, **changes)
    alone = run_study(field, 5, RANDOMS, house=long, forces=monks, workers=0)
    assert both["against"] == {key: alone[key] for key in both["against"]}
    assert both["difference"]["length"]["mean"]["value"] == 1
    gain = (alone["wins"][0] - both["wins"][0]) / 5
    assert both["difference"]["sides"][0]["win_rate"]["value"] == pytest.approx(gain)


@pytest.fixture(scope="module")
def oddly_named():
    sides = [SIDES[0] | {"name": "=1+1;@SUM(A1)"}, SIDES[1] | {"name": '"><script>x</script>'}]
    text = scenario(table=[40, 40], turns=2, title="+</title><img src=x>", side=sides)
    against = {"name": "<iframe>", "pioneers.score-dice": "d10"}
    study = design(find_scenario(text), 4, RANDOMS, seed=3, against_house=against)
    study.run(Alone())
    return study


def test_the_report_needs_no_other_file_and_keeps_names_as_text(oddly_named):
    page, tags, parser = as_file(oddly_named, "html").decode(), set(), HTMLParser()
    parser.handle_starttag = lambda name, attributes: tags.add(name)
    parser.feed(page)
    assert {"svg", "figure"} <= tags
    assert not tags & {"script", "img", "iframe", "link"}
    assert not re.search(r'(href|src)="[^#]|url\([^#]|@import', page)
    assert "&lt;script&gt;" in page
    assert "findings of bots, playing under house rules" in page


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_the_csv_is_a_formula(oddly_named, separator):
    text = io.StringIO(as_file(oddly_named, "csv").decode("utf-8-sig"))
    cells = [cell for row in csv.reader(text, delimiter=separator) for cell in row]
    assert any("SUM" in cell for cell in cells)
    assert all(re.fullmatch(r"-[\d.]+", cell) for cell in cells if re.match(r"[-=+@]", cell))


@pytest.mark.parametrize("games", [0, 1])
def test_a_study_that_hardly_began_can_be_written(games):
    study = design(BRAWL, 5, RANDOMS, seed=1, against_forces={"red": "night-herons"})
    if not games:
        study.stop.set()
    study.run(Alone(), lambda played: study.stop.set())
    assert study.findings()["games"] == games
    assert all(b"stopped early" in as_file(study, format) for format in ("json", "csv", "html"))
