import re
from functools import cache
from io import BytesIO
from itertools import islice
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image

from tests.playing import GAMES, US, VC, Players, clan, platoon
from tests.printed import A4, holds, text_of
from tests.reporting import as_sent, camera_photo, parts_of, photos_in, stored, words_of
from warumpire.app.play import autoplay
from warumpire.app.reports import notes
from warumpire.app.reports.account import Account
from warumpire.app.reports.document import (
    BattleReport,
    Chapter,
    Illustration,
    ReportTable,
    ReportText,
    edited,
)
from warumpire.app.reports.files import as_markdown, as_pdf
from warumpire.app.reports.turning_points import swing, turning_points
from warumpire.app.reports.writing import report_in, report_of
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.cli.main import main
from warumpire.engine.umpire import luck
from warumpire.errors import UmpireError
from warumpire.store.exports import packed
from warumpire.web.report_files import as_html

pytestmark = pytest.mark.slow
HOSTILE = "<script>alert(1)</script> *b* [x](y) | #eval {{ 7*7 }} &amp;"


@cache
def fought(scenario, seed=4):
    plan = autoplay.between(find_scenario(scenario), stock_house(), ["greedy"] * 2)
    return Account(*autoplay.play(plan, seed), "umpire")


def by_the_books(state, side):
    """Figures at the start, and those lost."""
    if hasattr(state, "teams"):
        teams = [each for each in state.teams.values() if each.side == side]
        singles = [e for e in (*state.leaders.values(), *state.vehicles.values()) if e.side == side]
        started = sum(each.started for each in teams) + len(singles)
        left = sum(min(each.men, each.started) for each in teams if each.place != "destroyed")
        return started, started - left - sum(each.place != "destroyed" for each in singles)
    units = [each for each in state.units.values() if each.side == side]
    left = sum(min(each.figures + state.escaped.get(each.id, 0), each.started) for each in units)
    return (started := sum(each.started for each in units)), started - left


@settings(max_examples=4)
@given(st.sampled_from(["raid/patrol", "raid/escape", "dmz/trail-ambush"]), st.integers(0, 999))
@example("dmz/trail-ambush", 4)
def test_a_reports_figures_are_the_games_own(scenario, seed):
    account = fought(scenario, seed)
    report, state = report_of(account), account.match.state
    for side, name in state.names.items():
        [table], (started, lost) = (
            parts_of(report, ReportTable, f"force-{side}"),
            by_the_books(state, side),
        )
        assert table.total[2:] == (started, lost)
        assert [sum(row[n] for row in table.rows) for n in (2, 3)] == [started, lost]
        assert f"{name} lost {lost} of {started} figures." in words_of(report)
        graphed = account.episodes[-1].after.standing[side]
        if scenario.startswith("dmz"):
            assert graphed == state.sides[side].morale
        else:
            units = (each for each in state.units.values() if each.side == side)
            assert graphed == sum(each.price * state.figures_saved(each) for each in units)
    [dice] = parts_of(report, ReportTable, "luck")
    thrown = [each.found for side in state.names for each in luck.findings(state.luck[side])]
    assert [float(row[2]) for row in dice.rows] == thrown
    assert any(each.heading == str(state.verdict) for each in report.chapters)


def test_six_to_ten_turning_points_are_the_greatest_swings_each_with_prose_and_a_map():
    account = fought("dmz/trail-ambush")
    picked = [each.step for each in turning_points(account)]
    swings = {each.step: swing(account, each) for each in account.episodes[:-1]}
    assert 6 <= len(picked) <= 10
    assert picked == sorted(picked)
    assert min(map(swings.pop, picked)) >= max(swings.values())
    report = report_of(account)
    maps = [report.whole_svg(each) for each in parts_of(report, Illustration, "point")]
    assert len(maps) == len(parts_of(report, ReportText, "point")) == len(picked)
    assert all(ElementTree.fromstring(each).tag.endswith("svg") for each in maps)
    assert any('class="attack fire"' in each for each in maps)
    assert re.search(r"fires at .* The cost to .* Force morale falls from", words_of(report))
    assert "Ambush: claymores (2 claymores)" in words_of(report)


@pytest.mark.parametrize("name", ["dmz in the tracker, with every support", "raid", "pioneers"])
def test_a_game_at_a_table_has_one_at_any_moment_however_it_is_meddled_with(club, name):
    game = stored(club, **GAMES[name])
    for _ in islice(Players(1, meddling=0.3).play(game), 0, 120, 30):
        assert b"The game is not over" in as_html(report_in(club, game.id, "spectator"))
    if not game.state.result:
        game.act(next(iter(game.state.names)), "concede")
    assert b"The game is not over" not in as_html(report_in(club, game.id, "spectator"))


def test_an_unfinished_game_tells_a_seat_nothing_of_the_other_sides_secrets(club):
    def begun(*supports):
        game = stored(
            club, "dmz/patrol", forces=[platoon("us-army"), platoon("vc-local", *supports)]
        )
        game.answer({"morale": 11}, {"morale": 9}).until("Command dice")
        notes.add(club, game.id, VC, {"id": "1", "text": f"I have {supports}"})
        return game

    one, other = begun("booby-trap", "sniper"), begun("ambush", "medic", "extra-squad")
    for seat in (US, "spectator", "shared"):
        assert as_html(report_in(club, one.id, seat)) == as_html(report_in(club, other.id, seat))
    own = words_of(report_in(club, one.id, VC))
    one.act(US, "concede")
    for secret in ("Booby trap", "VC Sniper", "I have"):
        assert secret in own
        assert secret in words_of(report_in(club, one.id, US))


def test_players_text_stays_text_in_every_form(club):
    units = [{"name": HOSTILE, "rank": "hero"}, {"name": "Spears", "rank": "warrior", "figures": 3}]
    game = stored(club, "raid/patrol", forces=[clan(*units)], anyway=True)
    notes.add(
        club, game.id, "white", {"id": "1", "text": HOSTILE, "photo": as_sent(camera_photo())}
    )
    report = edited(report_in(club, game.id, "white"), {"title": HOSTILE, "forces": HOSTILE})
    html, pdf = as_html(report).decode(), as_pdf(report, A4).pdf
    assert "<script" not in html
    assert html.count("&lt;script&gt;alert(1)") == 5
    assert not re.search(r'(?:src|href)="(?!#|data:)', html)
    assert holds(text_of(pdf), HOSTILE)
    with ZipFile(BytesIO(as_markdown(report).zipped())) as archive:
        text = archive.read("report.md").decode()
        [path] = re.findall(r"!\[.*\]\((.*)\)", text)
        assert Image.open(archive.open(path)).size == (64, 48)
    blog = MarkdownIt("commonmark").enable("table").render(text)
    assert blog.count(HOSTILE.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")) == 4


@given(st.text("ab1 .)-+=#*_`[]()<>!|\\&;:/~", min_size=1).filter(str.strip))
def test_any_words_read_the_same_once_markdown_is_set(words):
    chapter = Chapter("c", words, [ReportText(words), ReportTable([words], [[words]])])
    text = as_markdown(BattleReport("t", "k", [chapter], "s", "")).text
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    runs = [[(c.type, c.content) for c in each.children] for each in tokens if each.children]
    assert runs[2:-1] == [[("text", " ".join(words.split()))]] * 4


def test_it_can_be_reworded_and_cut():
    report = report_of(fought("dmz/trail-ambush"))
    first, second = [each for each in report.chapters if each.key.startswith("point")][:2]
    edits = {first.key: "The trap", f"{first.key}/0": "We walked\ninto it.", second.key: None}
    kept = {each.key: each for each in edited(report, edits | {"opening/0": ""}).chapters}
    assert (kept[first.key].heading, kept[first.key].parts[0].text) == (
        "The trap",
        "We walked into it.",
    )
    assert (second.key in kept, kept["opening"].parts) == (False, [])
    with pytest.raises(UmpireError, match="over the limit"):
        edited(report, {"title": "x" * 10_001})


def test_photos_take_the_maps_place_at_a_table_beside_what_they_follow(club):
    game = stored(club, "raid/patrol", tracker=True).until("Turn")
    assert parts_of(report_in(club, game.id, "red"), Illustration, "opening")
    game.correct("white-unit-2", figures=1)
    notes.add(
        club, game.id, "shared", {"id": "1", "text": "Ouch", "photo": as_sent(camera_photo())}
    )
    report = report_in(club, game.id, "red")
    [point] = [each for each in report.chapters if each.key.startswith("point")]
    assert "2 figures of Shadows of Kōga" in point.parts[0].text
    assert (point.parts[1].text, [point.parts[2].jpeg]) == ("Ouch", photos_in(report))
    assert not parts_of(report, Illustration, "opening")


def test_the_command_writes_each_form_and_nothing_over_another(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    plan = autoplay.between(find_scenario("raid/patrol"), stock_house(), ["greedy"] * 2)
    saved, match = autoplay.set_up(plan, 1)
    list(islice(autoplay.moves(match), 30))
    (tmp_path / "game").write_bytes(packed(saved))
    assert main(["report", "game", "--out", "all.html"]) == 0
    assert main(["report", "game", "--out", "my report.md", "--seat", "red"]) == 0
    assert main(["report", "game", "--out", "all.pdf"]) == 0
    assert "Kept secret" not in (tmp_path / "all.html").read_text("utf-8")
    assert (tmp_path / "my report.md").read_text("utf-8").count("Kept secret") == 1
    assert (tmp_path / "my report-pictures" / "01.png").read_bytes().startswith(b"\x89PNG")
    assert holds(text_of((tmp_path / "all.pdf").read_bytes()), "As it stands")
    for out, cause in [("all.html", "exists"), ("my report.md", "already"), ("x.doc", "end in")]:
        assert main(["report", "game", "--out", out]) == 2
        assert cause in capsys.readouterr().err
