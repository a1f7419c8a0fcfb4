"""What a change to the code or to the stock rules does to a stored game: as little as it can."""

import gzip
import json
from dataclasses import replace

import pytest

from tests.asking import refusal
from tests.playing import US, VC, Players, Stored, plan
from tests.stories import document, story, whole_log
from warumpire.app.play import saves, starting
from warumpire.app.play.games import Club
from warumpire.app.play.transfers import bring_in, export
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.engine import Upgrade
from warumpire.files import Source
from warumpire.games.dmz.rules import command
from warumpire.games.dmz.sequence import phases
from warumpire.plugins.installed import GAMES, installed


def later(table):
    return Stored(Club(table.club.database, table.club.throw), table.id)


def change_ruleset(monkeypatch, game, **changes):
    monkeypatch.setitem(vars(GAMES[game]), "ruleset", replace(GAMES[game].ruleset, **changes))


@pytest.fixture
def table(club):
    return Stored(club, club.start(plan("dmz/patrol")).id).until("Command dice").answer([2] * 5)


def test_no_rule_is_run_to_open_export_import_or_replay_a_finished_game(table, monkeypatch):
    table.act("umpire", "stop")
    before = story(table.club, table.id)
    change_ruleset(monkeypatch, "dmz", stages={})
    club = later(table).club
    file = Source("game", export(club, table.id, by_host=False))
    assert story(club, table.id) == story(club, bring_in(club, file).id) == before
    assert saves.replay_document(saves.read_export(file)[0])["over"]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_own_rules_give_back_the_very_values_and_origins(game):
    house = open_house({"dmz.weapons.spear": {"like": "assault-rifle"}, "raid.turns": 3})
    restored = starting.house_of(json.loads(json.dumps(house.whole(game))))
    own = [key for key in house.values if key.split(".")[0] in {game, "pioneers"}]
    facts = [[(*h.values[k][:4], *h.values[k][5:]) for k in own] for h in (house, restored)]
    assert facts[0] == facts[1]
    assert restored.whole(game) == house.whole(game)


def test_a_newer_value_brings_along_the_newer_row_that_it_names_and_no_other():
    old = stock_house().whole("dmz")
    support = next(iter(stock_house().rows["dmz.supports"]))
    vehicle, weapon = (next(iter(stock_house().rows[f"dmz.{t}"])) for t in ("vehicles", "weapons"))
    stock = stock_house().changed_by(
        {
            "dmz.weapons.spear.like": weapon,
            "dmz.weapons.sling.like": weapon,
            "dmz.vehicles.cart": {"like": vehicle, "guns": "spear"},
            f"dmz.supports.{support}.vehicle": "cart",
        }
    )
    del old[f"dmz.supports.{support}.vehicle"]
    restored = stock.restored(old)
    assert list(restored.rows["dmz.weapons"]) == [*stock_house().rows["dmz.weapons"], "spear"]
    assert "cart" in restored.rows["dmz.vehicles"]
    assert stock.restored(restored.whole("dmz")).whole("dmz") == restored.whole("dmz")


def test_a_game_keeps_its_values_and_rows_until_its_players_take_up_newer_ones(table, monkeypatch):
    stock = stock_house().changed_by({"dmz.command-dice": 7, "dmz.cover.bunker.like": "hard"})
    monkeypatch.setattr(starting, "stock_house", lambda: stock)
    table = later(table).answer("end-phase")
    house = table.club.house(table.id)
    assert (table.asked["dice"]["number"], "bunker" in house.rows["dmz.cover"]) == (5, False)
    assert not house.values["dmz.command-dice"].origin.official

    table.act(US, "take-up", values=starting.what_is_new(house.whole("dmz"), stock, "dmz")[0])
    assert later(table).asked["dice"]["number"] == 7
    assert "bunker is new in Cover" in table.log(VC)
    assert ": 7, in place of 5" in table.log(VC)


def test_corrected_code_applies_to_the_open_step_which_says_so_and_keeps_its_dice(
    club, monkeypatch
):
    table = Stored(club, club.start(plan("raid/patrol", light=False)).id).until("initiative roll")
    table.answer([3], [5])
    assert table.asked["side"] == "red"
    monkeypatch.setattr("warumpire.games.raid.sequence.turns._commanders", lambda game: bonus)
    bonus = {"red": 0, "white": 4}
    table = later(table)
    assert table.asked["side"] == "white"
    assert "some of it is told again" in table.log()
    standing = [e["faces"] for e in table.view()["log"] if e["faces"] and not e["struck"]]
    assert standing[-2:] == [(3,), (5,)]


def test_renamed_stages_rules_and_fields_are_mapped_by_an_upgrade(table, monkeypatch):
    file, stages = export(table.club, table.id, by_host=True), dict(GAMES["dmz"].ruleset.stages)
    stages["orders"] = stages.pop("activate")
    upgrade = Upgrade(
        state=lambda state: state.update(halted_until=99),
        stages={"activate": "orders"},
        rules={phases.RULE: command.force_morale.id},
    )
    upgrades = [*GAMES["dmz"].ruleset.upgrades, upgrade]
    change_ruleset(monkeypatch, "dmz", stages=stages, upgrades=upgrades)
    club = later(table).club
    for id in (table.id, bring_in(club, Source("game", file)).id):
        assert Stored(club, id).state.halted_until == 99
        assert Stored(club, id).asked["prompt"] == "Activate"
        assert phases.RULE not in {entry["rule"] for entry in whole_log(club, id)[:-3]}


def test_a_rule_or_a_field_that_is_no_longer_known_does_not_damage_an_export(table):
    game = document(export(table.club, table.id, by_host=True))
    game["log"][-2]["event"]["rule"] = "dmz.since-renamed"
    game["steps"][0]["changes"][0][1]["since_dropped"] = 3
    imported = Stored(
        table.club, bring_in(table.club, Source("game", json.dumps(game).encode())).id
    )
    assert imported.view()["cards"] == table.view()["cards"]


def uninstall(patch, game):
    """The others are taken out and put back, so that all come back in their order."""
    games, before = installed().games, dict(installed().games)
    for id in reversed(before):
        patch.delitem(games, id)
    for id in (id for id in before if id != game):
        patch.setitem(games, id, before[id])


def spoil_last_step(table):
    last = table.match.step.number
    table.club.database.rows("UPDATE steps SET step = x'00' WHERE number = ?", last)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda table, patch: change_ruleset(patch, "dmz", stages={}), "do not fit this release"),
        (lambda table, patch: uninstall(patch, "dmz"), "which this Warumpire lacks"),
        (lambda table, patch: spoil_last_step(table), "damaged"),
    ],
    ids=["a stage is gone", "the game is gone", "a step is spoilt"],
)
def test_a_game_that_cannot_be_opened_is_read_exported_imported_and_deleted(
    table, change, cause, monkeypatch
):
    table.act(US, "remind", text="A tunnel", secret=True)
    logs = {seat: table.view(seat)["log"] for seat in (US, VC)}
    change(table, monkeypatch)
    table = later(table)
    assert cause in table.view(VC)["fault"]
    assert {seat: table.view(seat)["log"] for seat in logs} == logs
    assert "cannot be played on" in refusal(table.act, US, "undo")

    file = Source("game", export(table.club, table.id, by_host=True))
    assert "exported this game" in table.view(VC)["log"][-1]["text"]
    assert "A tunnel" in str(saves.replay_document(saves.read_export(file)[0]))
    table.club.delete(table.id)
    again = Stored(table.club, bring_in(table.club, file).id)
    assert again.view(US)["log"][: len(logs[US])] == logs[US]
    assert [game.id for game in table.club.listed()] == [again.id]


@pytest.mark.slow
def test_a_long_games_file_grows_with_its_answers_and_gives_back_every_snapshot(club):
    club.database.rows("PRAGMA synchronous = OFF")
    table, answers = Stored(club, club.start(plan("dmz/patrol", light=False)).id), 0
    for answers, _ in enumerate(Players(2).play(table)):
        if answers == 400:
            break
    file = export(club, table.id, by_host=True)
    assert len(gzip.decompress(file)) < 80_000 + 2_500 * answers
    stored = [json.loads(step["snapshot"]) for step in club.games.document(table.id)["steps"]]
    read = [json.loads(step.snapshot) for step in saves.read_export(Source("game", file))[0].steps]
    assert json.dumps(read) == json.dumps(stored)
