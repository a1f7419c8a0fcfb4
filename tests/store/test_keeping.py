"""Nothing that was acknowledged is lost, and nothing is done twice."""

import os
import random
import signal
from contextlib import closing
from http.client import HTTPException
from itertools import islice
from threading import Timer

import pytest

from tests.asking import refusal
from tests.playing import US, Players, Stored, plan
from tests.serving import Server
from warumpire.app.play.games import Club
from warumpire.app.play.new_game import plan_from
from warumpire.app.rules.catalogue import open_house
from warumpire.store.database import Database

KILLS = int(os.environ.get("WARUMPIRE_KILLS", "5"))


class Client:
    """Plays as fast as it can, and keeps each answer that was acknowledged."""

    def __init__(self, server):
        self.server, self.pick = server, random.Random(9).choice
        self.acknowledged, self.in_doubt = 0, None
        self.begin()

    def begin(self):
        game = self.server.call("/api/games", {"scenario": "dmz/patrol", "light": False})
        path = f"/api/games/{game['id']}"
        token = self.server.call(f"{path}/seats", {"seat": "umpire"})["token"]
        view = self.server.call(path, token=token)
        self.path, self.token, self.view, self.answers = path, token, view, 0

    def send(self):
        self.view = self.server.call(f"{self.path}/answers", self.in_doubt, self.token)
        self.in_doubt, self.acknowledged, self.answers = (
            None,
            self.acknowledged + 1,
            self.answers + 1,
        )

    def play_until_cut_off(self):
        try:
            while True:
                if self.view["over"]:
                    self.begin()
                asked = self.view["questions"][0]
                self.in_doubt = {"question": asked["id"], "answer": self.pick(asked["suggestions"])}
                self.send()
        except (OSError, HTTPException):
            return

    def check_and_catch_up(self):
        """The game is where it was acknowledged, or one answer on, and resending that is safe."""
        found = self.server.call(self.path, token=self.token)
        if self.in_doubt is None:
            assert found == self.view
            return
        was_stored = found != self.view
        self.send()
        assert found == self.view or not was_stored


@pytest.mark.slow
def test_killing_the_server_in_play_loses_no_acknowledged_answer(tmp_path):
    delays = random.Random(9)
    with Server(tmp_path) as server:
        client = Client(server)
        for _ in range(KILLS):
            killer = Timer(delays.uniform(0, 0.08), server.process.kill)
            killer.start()
            client.play_until_cut_off()
            killer.join()
            server.stop(signal.SIGKILL)
            server.start()
            client.check_and_catch_up()
    assert client.acknowledged > KILLS
    with closing(Database(tmp_path)) as database:
        assert database.rows("PRAGMA integrity_check") == [("ok",)]
        assert database.rows("SELECT count(*) FROM receipts") == [(client.acknowledged,)]


def test_an_answer_that_the_disk_refuses_is_not_acknowledged_and_can_be_given_again(club):
    table = Stored(club, club.start(plan("dmz/patrol")).id).until("Command dice")
    before = table.view()
    club.database.rows("PRAGMA query_only = ON")
    assert "could not be saved" in refusal(table.answer, "app")
    club.database.rows("PRAGMA query_only = OFF")
    assert table.view() == before
    assert table.answer("app").view() != before


def test_two_servers_on_one_folder_stay_in_step(club):
    with closing(Database(club.database.path.parent)) as second:
        id = club.start(plan("raid/patrol")).id
        tables, players = [Stored(club, id), Stored(Club(second), id)], Players(1)
        for move in range(30):
            players.move(tables[move % 2])
            assert tables[0].view() == tables[1].view()


def test_a_game_keeps_the_house_rules_that_it_began_with(club):
    served = open_house({"dmz.command-dice": 7})
    id = club.start(
        plan_from({"scenario": "dmz/patrol", "tracker": False}, served, club.rosters)
    ).id
    table = Stored(Club(club.database), id).until("Command dice", US)
    assert table.asked["dice"]["number"] == 7


@pytest.mark.slow
def test_a_long_game_keeps_only_its_end_in_memory_and_all_of_its_log_on_disk(club):
    table = Stored(club, club.start(plan("dmz/patrol", light=False)).id)
    for _ in islice(Players(2).play(table), 300):
        pass
    pages = [table.view(US)["log"]]
    while pages[0]:
        pages.insert(0, club.view(table.id, US, before=pages[0][0]["id"])["log"])
    numbers = [entry["id"] for page in pages for entry in page]
    assert numbers == list(range(1, len(numbers) + 1))
    assert len(table.match.steps) <= 40 < table.match.step.number
    assert len(table.match.log.entries) < len(numbers)
