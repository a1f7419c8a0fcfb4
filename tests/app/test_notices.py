"""A notice goes once for each wait, to where the host said."""

from io import BytesIO
from queue import Queue

import pytest

from warumpire.app.play import notices, starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.errors import UmpireError
from warumpire.store import backups

URL = "json://127.0.0.1:9/a-password"


@pytest.fixture
def game(club):
    """Its id, and the side that it waits for. Both have an address."""
    plan = starting.GamePlan(find_scenario("raid/patrol"), stock_house(), on_screen=True)
    id = club.start(plan).id
    notices.add_address(club, "Ana", URL)
    for side in ("white", "red"):
        notices.direct(club, id, side, "Ana")
    return id, *club.games.awaited(id)


def due(club):
    return [each.seat for each in club.notices.unsent()]


def play_until_it_changes_hands(club, id, side):
    while club.games.awaited(id) == {side}:
        [question] = club.view(id, side)["questions"]
        club.answer(id, side, question["id"], question["suggestions"][0])


def test_one_is_due_for_each_wait_and_for_no_other_change(club, game):
    id, side = game
    [notice] = club.notices.unsent()
    club.notices.put_off(notice, None, 0)
    club.act(id, side, {"action": "say", "text": "Soon."})
    assert (notice.seat, due(club)) == (side, [])
    play_until_it_changes_hands(club, id, side)
    [other] = due(club)
    play_until_it_changes_hands(club, id, other)
    assert due(club) == [side]


def sent_all(club):
    sides = due(club)
    for notice in club.notices.unsent():
        club.notices.put_off(notice, None, 0)
    return sorted(sides)


def test_a_request_is_a_wait_and_so_is_the_move_after_its_answer(club, game):
    id, side = game
    [other] = {"white", "red"} - set(sent_all(club))
    club.act(id, side, {"action": "stop"})
    assert sent_all(club) == [other]
    club.act(id, other, {"action": "reply", "agree": False})
    assert sent_all(club) == [side]


def test_both_are_told_of_the_end_and_a_rematch_is_reached_through_it(club, game):
    [other] = {"white", "red"} - set(sent_all(club))
    club.act(game[0], other, {"action": "concede"})
    assert sent_all(club) == ["red", "white"]
    rematch = club.rematch(game[0])
    [notice] = club.notices.unsent()
    assert (notice.game, notices.way_in(club, notice)) == (rematch.id, game[0])
    club.seat_of(rematch.id, rematch.seats[notice.seat])
    assert notices.way_in(club, notice) == rematch.id


def test_none_goes_to_a_player_who_turned_them_off_or_for_a_deleted_game(club, game):
    notices.change(club, *game, wanted=False)
    assert due(club) == []
    notices.change(club, *game, wanted=True)
    assert due(club) == [game[1]]
    club.delete(game[0])
    assert due(club) == []


@pytest.mark.parametrize("is_looking", [False, True])
def test_it_is_tried_a_few_times_and_not_at_once_if_the_player_is_looking(
    club, game, monkeypatch, is_looking
):
    ends, put_off, tries = Queue(), club.notices.put_off, []
    monkeypatch.setattr(notices, "RETRIES", (0, 0))
    monkeypatch.setattr(notices.Notifier, "_deliver", lambda self, notice: tries.append(notice))
    monkeypatch.setattr(club.notices, "put_off", lambda *given: (put_off(*given), ends.put(given)))
    notifier = notices.Notifier(club, lambda: "", lambda game, seat: is_looking)
    notifier.start()
    outcomes = [ends.get(timeout=20) for _ in range(1 if is_looking else 3)]
    notifier.stop()
    notice, next_try, failures = outcomes[-1]
    if is_looking:
        assert (tries, next_try) == ([], notice.since + notices.WHILE_LOOKING)
    else:
        assert (len(tries), next_try, failures) == (3, None, 3)


@pytest.mark.parametrize("url", ["", "ana@example.es", "nonsense://a-password"])
def test_an_address_that_apprise_does_not_know_is_refused_and_not_repeated(club, url):
    with pytest.raises(UmpireError, match="a URL that Apprise knows") as refusal:
        notices.add_address(club, "Ana", url)
    assert "a-password" not in str(refusal.value)


def test_a_backup_holds_no_address_and_restoring_one_loses_none(club, game):
    content = backups.copy_of(club.database)
    assert b"a-password" not in content
    with backups.checked(BytesIO(content), club.database) as copy:
        club.database.replace_with(copy)
    assert club.notices.addresses() == {"Ana": URL}
