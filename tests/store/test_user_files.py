import pytest

from tests.asking import refusal
from warumpire.store.trash import Trash
from warumpire.store.user_files import UserFile, fingerprint


def work(words, name="Owls"):
    return UserFile(name, "raid", f"{name}: {words}", lambda other: f"{other}: {words}")


def texts(shelf):
    return sorted(each.text for each in shelf.listed())


@pytest.fixture
def shelf(club):
    return club.forces


@pytest.fixture
def id(shelf):
    return shelf.save(work("first"), "", "", "a")


FIRST = fingerprint(work("first").text)


def test_a_save_replaces_the_text_that_it_was_based_on_however_often_it_is_sent(shelf, id):
    assert [shelf.save(work("second"), id, FIRST, "a") for _ in range(2)] == [id, id]
    assert texts(shelf) == ["Owls: second"]


def test_saves_that_are_behind_are_each_kept_once_under_a_name_of_their_own(shelf, id):
    shelf.save(work("second"), id, FIRST, "a")
    for tab in "bcbc":
        shelf.save(work(tab), id, FIRST, tab)
    assert texts(shelf) == ["Owls (copy 2): c", "Owls (copy): b", "Owls: second"]


def test_a_save_of_one_that_was_deleted_is_told_from_it_if_it_is_put_back(shelf, id, club):
    shelf.delete(id)
    shelf.delete(id)
    copy = shelf.save(work("second"), id, FIRST, "a")
    assert str(shelf.why_copied(id, copy)).endswith("had been deleted.")
    Trash(club.database).take_out(id)
    assert texts(shelf) == ["Owls (copy): second", "Owls: first"]


def test_a_first_save_that_is_sent_again_is_kept_once_but_another_pages_is_its_own(shelf, id):
    assert shelf.save(work("first"), "", "", "a") == id
    assert shelf.save(work("first"), "", "", "b") != id


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_late_repeat_of_a_first_save_undoes_nothing(shelf, id, is_deleted):
    shelf.save(work("second"), id, FIRST, "a")
    if is_deleted:
        shelf.delete(id)
    assert shelf.save(work("first"), "", "", "a") != id
    assert texts(shelf) == ["Owls: first", *["Owls: second"] * (not is_deleted)]


def test_copies_of_the_longest_name_still_differ_and_fit(shelf):
    names = [shelf.find(shelf.copy(work("", "x" * 120), once)).name for once in "ab"]
    assert [name[110:] for name in names] == ["xxx (copy)", "x (copy 2)"]


def test_on_a_full_shelf_a_save_that_is_behind_is_refused(shelf, id, monkeypatch):
    monkeypatch.setattr("warumpire.store.user_files.MOST_KEPT", 1)
    shelf.save(work("second"), id, FIRST, "a")
    assert "Delete some first" in refusal(shelf.save, work("late"), id, FIRST, "b")
    assert texts(shelf) == ["Owls: second"]
