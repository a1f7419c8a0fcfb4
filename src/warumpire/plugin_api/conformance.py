"""What must hold of every game. Each of `CHECKS` takes a request for a new game, and asserts."""

import hashlib
import json
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from markupsafe import escape

from warumpire.app.play.games import Club
from warumpire.dice import random_faces
from warumpire.engine.history.snapshots import frozen
from warumpire.engine.match import views
from warumpire.engine.seats import OTHER_SEATS, UMPIRE
from warumpire.errors import UmpireError
from warumpire.languages import ENGLISH
from warumpire.lengths import CM
from warumpire.plugin_api.trials import Json, RandomPlayers, StoredTrial, Trial, plan_of
from warumpire.store.database import Database
from warumpire.web.regions import Regions

__all__ = ["CHECKS", "RandomPlayers", "Trial", "random_play_ends"]


def _seats(trial: Trial) -> list[str]:
    return [*trial.state.names, *OTHER_SEATS]


def random_play_ends(
    request: Json,
    seed: int = 0,
    meddling: float = 0.3,
    invariant: Callable[[Trial], object] = lambda trial: None,
) -> None:
    """With the books in order, and a page to show. `invariant` is called before every move."""
    trial, page = Trial(seed=seed, **request), Regions(CM)
    extras = {"id": "id", "phone": UMPIRE, "host": True, "rematch": None, "campaigns": []}
    for _ in RandomPlayers(seed, meddling).play(trial):
        seen, cards = trial.seen(), list(views.cards_for(trial.match, UMPIRE))
        view = {part: seen[part] for part in seen if part != "cards"}
        assert view["questions"], "Nobody is asked anything."
        assert all(each["suggestions"] for each in view["questions"]), "No answer is suggested."
        assert len({card.id for card in cards}) == len(cards), "Cards share ids."
        for card in cards:
            ENGLISH.rendered(views.card_document(card))  # it raises if a message lacks an argument
            for marker in card.markers:
                marker.kind.read(marker.of(card.holder))
        numbers = [entry["id"] for entry in view["log"]]
        assert numbers == sorted(set(numbers)), "The log is out of order."
        invariant(trial)
        page.changed_by(view | extras | {"log": view["log"][-3:], "cards": [], "board": None})
    view = trial.view()
    assert (view["over"], view["questions"], view["claims"]) == (True, [], []), "Play goes on."
    assert escape(view["result"]["why"]) in page.changed_by(view | extras)["asked"]


def reloading_changes_nothing(request: Json) -> None:
    """The game is read back from its store at every question."""
    kept, dice = Trial(seed=7, **request), random_faces(7)
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        database.rows("PRAGMA synchronous = OFF")
        id, _ = Club(database, dice).start(plan_of(request))
        ours, theirs = RandomPlayers(7, 0.2), RandomPlayers(7, 0.2)
        for _move in islice(ours.play(kept), 150):
            reloaded = StoredTrial(Club(database, dice), id)
            assert frozen(reloaded.state) == frozen(kept.state), "The state was not all stored."
            for seat in _seats(kept)[:3]:
                assert reloaded.view(seat).items() >= kept.view(seat).items(), f"{seat}'s view."
            theirs.move(reloaded)


def _what_undo_restores(trial: Trial) -> list[object]:
    """An id is never given out twice, the log only grows, and what is out of reach stays so."""
    seen: list[Json] = [trial.view(seat) | {"log": None, "rewinds": None} for seat in _seats(trial)]
    for view in seen:
        view["questions"] = [question | {"id": None} for question in view["questions"]]
    standing = [entry.event for entry in trial.match.log.entries if not entry.struck]
    return [frozen(trial.state), frozen(trial.match.step), standing, seen]


def _is_undone(trial: Trial, side: str) -> bool:
    offered = trial.seen(side)["can_undo"]
    try:
        trial.act(side, "undo")
    except UmpireError:
        assert not offered, "Undo is offered, and refused."
        return False
    assert offered, "Undo is allowed where it is not offered."
    return True


def undo_is_exact(request: Json) -> None:
    trial, undone, pick = Trial(seed=3, **request), 0, random.Random(3).choice
    while undone < 80 and not trial.state.result:
        asked = trial.asked
        side, answer = asked["side"], pick(asked["suggestions"])
        before = _what_undo_restores(trial)
        for _ in range(2):
            if not _is_undone(trial.answer(answer), side):
                break
            undone += 1
            assert _what_undo_restores(trial) == before, f"Undoing {answer!r} left a trace."
        else:
            trial.answer(answer)
    assert undone, "Nothing can be undone."


def _digests(request: Json, seed: int, moves: int) -> Iterator[str]:
    trial, digest = Trial(seed=seed, **request), hashlib.sha256()
    for _ in islice(RandomPlayers(seed, 0.2).play(trial), moves):
        digest.update(json.dumps(trial.view()).encode() + frozen(trial.state).encode())
        yield digest.hexdigest()


def games_share_nothing(request: Json) -> None:
    """Played move about, they go as they do alone."""
    alone = [list(_digests(request, seed, 60)) for seed in (1, 2)]
    in_turn = zip_longest(_digests(request, 1, 60), _digests(request, 2, 60))
    apart = [list(filter(None, each)) for each in zip(*in_turn, strict=True)]
    assert apart == alone, "Something is kept outside the game's state."
    assert alone[0][-1] != alone[1][-1], "The seed makes no difference."


def hashing_changes_nothing(request: Json) -> None:
    """As it would if a rule went through a set of words in order."""
    run = subprocess.Popen(
        [sys.executable, "-m", __name__, json.dumps(request)],
        env=os.environ | {"PYTHONHASHSEED": "4242"},
        stdout=subprocess.PIPE,
        text=True,
    )
    here = list(_digests(request, 5, 150))
    assert run.communicate()[0].split() == here, "Another process plays it otherwise."


CHECKS: list[Callable[[Json], None]] = [
    random_play_ends,
    reloading_changes_nothing,
    undo_is_exact,
    games_share_nothing,
    hashing_changes_nothing,
]

if __name__ == "__main__":
    print(*_digests(json.loads(sys.argv[1]), 5, 150))
