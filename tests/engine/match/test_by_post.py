"""Play by post: what is agreed, what is queued, and that none of it is forced or leaks."""

import json
from itertools import pairwise

import pytest

from benchmarks.exchanges import WAYS, exchanges
from warumpire.app.play import starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.dice import random_faces
from warumpire.engine.history.books import Books
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match import actions, views
from warumpire.errors import UmpireError


class Post:
    """A game on screen, which `until` plays on with the first answers that are suggested."""

    def __init__(self, scenario="raid/patrol", agreed=True, **plan):
        plan = starting.GamePlan(
            find_scenario(scenario), stock_house(), **{"on_screen": True} | plan
        )
        self.match = starting.begin(plan, random_faces(3), 1)[1]
        for side in self.match.state.names if agreed else ():
            self.do(side, "post", agree=True)

    def do(self, seat, action, **facts):
        actions.act(self.match, seat, {"action": action, **facts})

    @property
    def question(self):
        return next(iter(self.match.pending.values()))

    def answer(self, answer):
        actions.answer(self.match, self.question.seat, next(iter(self.match.pending)), answer)

    def until(self, key):
        """Gives who placed something on the way."""
        placers = []
        while self.question.key != key:
            placers += [(self.question.seat, self.question.key)] * (self.question.kind == "place")
            self.answer(self.question.suggestions()[0])
        return placers

    def post(self, side):
        return views.SeatView(self.match, side)["post"]

    def where(self, side, unit):
        return next(each["at"] for each in self.post(side)["units"] if each["id"] == unit)


@pytest.fixture
def game():
    """At the first selection of turn 1, by the side `first`."""
    game = Post()
    game.until("select")
    game.first = game.question.seat
    game.second = game.match.state.enemy(game.first)
    game.unit, game.foe = f"{game.first}-unit-1", f"{game.second}-unit-1"
    return game


def changes_of_hand(placers):
    return sum(a[0] != b[0] for a, b in pairwise(placers))


def test_the_sequence_changes_only_once_both_sides_agree():
    game = Post(agreed=False)
    game.do("white", "post", agree=True)
    with pytest.raises(UmpireError, match="Both sides must first agree"):
        game.do("white", "standing", reactions={})
    assert changes_of_hand(game.until("select")) == 7
    assert changes_of_hand(Post().until("select")) == 1


def test_either_side_can_end_it_and_neither_can_undo_the_others_word():
    game = Post()
    assert not views.SeatView(game.match, "red")["can_undo"]
    game.do("white", "post", agree=False)
    assert not game.match.state.by_post
    game.do("white", "post", agree=True)
    assert not game.post("white")["agreed"]


@pytest.mark.parametrize("plan", [{"on_screen": False}, {"bots": {"red": "random"}}])
def test_it_is_only_for_two_players_on_screen(plan):
    with pytest.raises(UmpireError, match="cannot be played by post"):
        Post(agreed=False, **plan).do("white", "post", agree=True)


def test_in_dmz_patrol_markers_move_in_runs_and_jump_off_points_go_down_together():
    game, placers = Post("dmz/patrol"), []
    while not game.match.state.phase:
        placers += [(game.question.seat, game.question.key)]
        game.answer(game.question.suggestions()[0])
    assert changes_of_hand([each for each in placers if each[1] == "jump-off"]) == 1
    moves = [each for each in placers if each[1] == "patrol"]
    assert changes_of_hand(moves) < len(moves) / 2


def test_queued_orders_of_both_sides_are_carried_out_with_nobody_there(game):
    before = game.where(game.second, game.foe)
    game.do(game.second, "queue", unit=game.foe, order="move", to=[45, 45])
    game.do(game.second, "standing", reactions={"out-of-orders": "stop"})
    game.do(game.first, "standing", reactions={"out-of-orders": "stop"})
    game.do(game.first, "queue", unit=game.unit, order="shelter")
    assert game.question.key == "select"
    game.do(game.first, "carry-out")
    units = game.match.state.units
    assert (units[game.unit].sheltered, units[game.unit].used, units[game.foe].used) == (True,) * 3
    assert game.where(game.second, game.foe) != before
    assert (game.question.seat, game.question.key) == (game.first, "select")


@pytest.mark.parametrize("skips", [False, True])
def test_an_order_that_cannot_be_given_is_handed_back(game, skips):
    game.do(game.first, "standing", reactions={"impossible": "skip" if skips else "ask"})
    game.do(game.first, "queue", unit=game.unit, order=f"charge:{game.foe}")
    game.do(game.first, "queue", unit=game.unit, order="shelter")
    game.do(game.first, "carry-out")
    game.answer(game.foe)
    told = game.post(game.first)["handed_back"]
    assert (game.match.state.units[game.unit].sheltered, len(told)) == (skips, 0 if skips else 2)
    if not skips:
        assert "could not be given when its time came" in told[0]
        assert (game.question.seat, game.question.key) == (game.first, game.unit)


def test_an_order_that_play_goes_back_over_is_handed_back_and_its_unit_is_asked(game):
    game.do(game.first, "standing", reactions={"out-of-orders": "stop"})
    game.do(game.first, "queue", unit=game.unit, order="shelter")
    game.do(game.first, "carry-out")
    game.answer(game.foe)
    rewinds = views.SeatView(game.match, game.second)["rewinds"]
    game.do(
        game.second,
        "rewind",
        id=[each for each in rewinds if "selected" in each["label"]][-1]["id"],
    )
    game.do(game.first, "reply", agree=True)
    assert "Play went back to before it" in game.post(game.first)["handed_back"][0]
    game.answer(game.unit)
    game.answer(game.foe)
    assert (game.question.seat, game.question.key) == (game.first, game.unit)


def test_ending_play_by_post_hands_every_order_back(game):
    game.do(game.first, "queue", unit=game.unit, order="shelter")
    for side, agrees in (game.second, False), (game.second, True), (game.first, True):
        game.do(side, "post", agree=agrees)
    assert not any(unit["queued"] for unit in game.post(game.first)["units"])
    assert "Play by post was ended" in game.post(game.first)["handed_back"][0]


def test_orders_for_a_unit_that_is_gone_are_handed_back(game):
    game.do(game.second, "queue", unit=f"{game.second}-unit-2", order="shelter")
    game.do(game.first, "correct", card=f"{game.second}-unit-2", marker="figures", value=0)
    game.answer(game.unit)
    assert "That unit is gone" in game.post(game.second)["handed_back"][0]
    assert (game.question.seat, game.question.key) == (game.second, "select")


def test_a_unit_that_its_player_selects_is_not_stopped_for_want_of_queued_orders(game):
    game.do(game.first, "standing", reactions={"out-of-orders": "stop"})
    game.answer(game.unit)
    game.answer(game.foe)
    assert (game.question.seat, game.question.key) == (game.first, game.unit)
    with pytest.raises(UmpireError, match="Nothing that you have queued"):
        game.do(game.first, "carry-out")


def test_nothing_that_is_queued_reaches_another_seat(game):
    others = game.second, "spectator", "shared"
    before = [json.dumps(views.view(game.match, seat)) for seat in others]
    game.do(game.first, "queue", unit=game.unit, order="move", to=[40, 40])
    game.do(game.first, "queue", unit=f"{game.first}-unit-2", order="charge:*")
    game.do(game.first, "put-first", id=f"{game.first}-unit-2")
    game.do(game.first, "standing", reactions={"charged": "flee"})
    assert game.post(game.first)["units"][0]["id"] == f"{game.first}-unit-2"
    assert [json.dumps(views.view(game.match, seat)) for seat in others] == before
    assert thawed(Books, frozen(game.match.books)).instructions == game.match.books.instructions


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"order": "move"}, "needs a place"),
        ({"order": "move", "to": [1, float("nan")]}, "is not a place"),
        ({"order": "shelter", "to": [1, 1]}, "takes no place"),
        ({"order": "dance"}, "not an order that can be queued"),
        ({"order": "shelter", "unit": "theirs"}, "not a unit that you can give orders to"),
    ],
)
def test_what_cannot_be_queued_is_refused(game, facts, why):
    unit = game.foe if "unit" in facts else game.unit
    with pytest.raises(UmpireError, match=why):
        game.do(game.first, "queue", **facts | {"unit": unit})


@pytest.mark.slow
def test_a_whole_raid_takes_at_most_four_exchanges_a_turn():
    counted = exchanges(
        "raid/patrol", 1, WAYS["and queued orders, asked about each that is handed back"]
    )
    assert counted.pop(0) == 1
    assert 0 < counted.total() <= 4 * len(counted)
