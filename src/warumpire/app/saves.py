"""Reading an exported game."""

import json
import re
from typing import Any

from warumpire.app.starting import players_of, rulebook
from warumpire.bots import BOTS
from warumpire.dice import Thrower
from warumpire.engine import views
from warumpire.engine.match import Match
from warumpire.engine.seats import OTHER_SEATS, UMPIRE
from warumpire.engine.snapshots import thawed
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.games import GAMES
from warumpire.store.formats import SavedGame, unpacked
from warumpire.words import quote

LARGEST_COUNT = 100_000
"""No game's books hold a larger whole number, and a rule may count up to one that they hold."""
_SIDE = re.compile(r"[a-z][a-z-]*")


def open_saved(source: Source, throw: Thrower) -> tuple[SavedGame, Match]:
    """The match plays on the document's own records."""
    with about(source.name):
        saved = unpacked(source.content)
        if saved.setup.game not in GAMES:
            raise UmpireError(
                f"it is a game of {quote(saved.setup.game)}, which this Warumpire lacks."
            )
        try:
            return saved, _checked(saved, throw)
        except UmpireError:
            raise
        except Exception:  # the rules are run on its state, and trust that as they would their own
            raise UmpireError("it is damaged: its parts do not fit together.") from None


def _checked(saved: SavedGame, throw: Thrower) -> Match:
    if not set(saved.setup.bots.values()) <= set(BOTS):
        raise ValueError
    ruleset, serials = GAMES[saved.setup.game].ruleset, [entry.serial for entry in saved.log]
    in_order = [step.number for step in saved.steps] == list(range(len(saved.steps)))
    if (
        not in_order
        or serials != sorted(set(serials))
        or not 0 < min(serials) <= max(serials) <= saved.books.counters.serial < 2**53
    ):
        raise ValueError
    for step in saved.steps:
        json.loads(step.snapshot, parse_int=_check_count)
        thawed(ruleset.state, step.snapshot)
    for entry in saved.log:
        entry.event.check(rulebook().origins)
        if UMPIRE not in entry.numbers:
            raise ValueError
    match = Match(
        ruleset, rulebook(), throw, saved.books, saved.steps, saved.log, players_of(saved.setup)
    )
    sides = match.state.names
    if len(sides) != 2 or any(id in OTHER_SEATS or not _SIDE.fullmatch(id) for id in sides):
        raise ValueError
    for seat in (*sides, *OTHER_SEATS):
        json.dumps(views.view(match, seat, suggest=seat == UMPIRE), allow_nan=False)
    return match


def _check_count(digits: str) -> None:
    if abs(int(digits)) > LARGEST_COUNT:
        raise ValueError


def replay_document(saved: SavedGame, match: Match) -> dict[str, Any]:
    """The whole story of a game, secrets and all."""
    view = views.view(match, UMPIRE, suggest=False)
    standing = [entry for entry in saved.log if not entry.struck]
    return {
        "scenario": saved.setup.scenario,
        "title": saved.setup.title,
        "winner": view["result"] and view["result"]["winner"],
        "decisions": sum(record.is_answer for step in saved.steps for record in step.records),
        "rules_used": sorted({entry.event.rule for entry in standing} - {""}),
        **{key: view[key] for key in ("sides", "over", "status", "result", "luck")},
        "log": views.log_page(saved.log, UMPIRE),
    }
