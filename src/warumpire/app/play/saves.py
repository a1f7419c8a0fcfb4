"""Opening a stored game of any release, and reading one out with none of its rules run."""

import json
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import Any

from warumpire.app.play.starting import players_of, rulebook
from warumpire.dice import Thrower
from warumpire.engine import Ruleset
from warumpire.engine.bots.players import BOTS
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.engine.match import views
from warumpire.engine.match.match import Match
from warumpire.engine.match.running import read_back
from warumpire.engine.seats import OTHER_SEATS, UMPIRE
from warumpire.engine.solo.tempers import SOLO_STYLES
from warumpire.errors import UmpireError, Unplayable, about, fault_at
from warumpire.files import Source
from warumpire.languages import rendered
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.store.exports import unpacked
from warumpire.store.formats import DAMAGED, Document, upgraded
from warumpire.store.notes import MOST_NOTES, clean_photo
from warumpire.store.saved_game import GAME_UPGRADES, SavedGame, Setup
from warumpire.words import quote

LARGEST_COUNT = 100_000
"""No game's books hold a larger whole number, and a rule may count up to one that they hold."""
UNPLAYABLE = "unplayable"
"""An export has this key if its game could not be opened, so that it is not taken for damaged."""
_SIDE = re.compile(r"[a-z][a-z-]*")


def up_to_date(document: Document) -> SavedGame:
    """In the present format and, if its game is here, with the present version of its state."""
    lacks_its_end = document.get("format") == 1
    saved = upgraded(SavedGame, document, GAME_UPGRADES)
    with suppress(Exception):  # it is then left as it was, to be read, and opening it says why
        ruleset = GAMES[saved.setup.game].ruleset
        _upgrade_state(saved, ruleset)
        if lacks_its_end and saved.common_state().result:
            _work_out_final_books(saved, ruleset)
    return saved


def _upgrade_state(saved: SavedGame, ruleset: Ruleset[Any, Any]) -> None:
    for upgrade in ruleset.upgrades[saved.setup.version - 1 :]:
        snapshots = []
        for step in saved.steps:
            upgrade.state(state := json.loads(step.snapshot))
            state["stage"] = upgrade.stages.get(state["stage"], state["stage"])
            snapshots.append(json.dumps(state))
        for step, snapshot in zip(saved.steps, snapshots, strict=True):
            step.snapshot = snapshot
        for entry in saved.log:
            entry.event = replace(
                entry.event, rule=upgrade.rules.get(rule := entry.event.rule, rule)
            )
        saved.setup.version += 1


def _work_out_final_books(saved: SavedGame, ruleset: Ruleset[Any, Any]) -> None:
    """Format 1 kept no final state. Its markers are worked out once, but never its result."""
    state = read_back(ruleset, rulebook(saved.rules), saved.steps[-2]).game
    state.result = saved.common_state().result
    saved.steps[-1].snapshot, saved.books.status = frozen(state), ruleset.status(state)


def _lacking(setup: Setup) -> Words:
    """What a game needs that is not here, in words."""
    if (game := GAMES.get(setup.game)) is None:
        return _("it is a game of {id}, which this Warumpire lacks", id=quote(setup.game))
    for id in sorted({*setup.supplements} - {each.id for each in game.supplements}):
        return _("it is played with the supplement {id}, which this Warumpire lacks", id=quote(id))
    is_newer = setup.version > game.ruleset.version
    return _("it was played with a later release. Update Warumpire") if is_newer else ""


def resume(saved: SavedGame, throw: Thrower, effort: float = 1) -> Match:
    """The match plays on the document's own records. Only its open step is run."""
    setup = saved.setup
    if lacking := _lacking(setup):
        raise Unplayable(lacking)
    try:
        ruleset = GAMES[setup.game].ruleset
        if setup.version < ruleset.version or not set(setup.bots.values()) <= {*BOTS, *SOLO_STYLES}:
            raise ValueError
        rules, bots = rulebook(saved.rules), players_of(setup, effort)
        match = Match(ruleset, rules, throw, saved.books, saved.steps, saved.log, bots)
        json.dumps(views.view(match, UMPIRE, suggest=False), allow_nan=False)
    except UmpireError as error:
        raise Unplayable(error.lines[0]) from None
    except Exception:  # the rules are run on its state, and trust that as they would their own
        raise Unplayable(_("its books do not fit this release's rules")) from None
    return match


def read_export(source: Source) -> tuple[SavedGame, bool]:
    """With whether it was known to be unplayable when it was exported."""
    with about(source.name):
        document = unpacked(source.content, "game")
        excused, saved = UNPLAYABLE in document, up_to_date(document)
        try:
            _check_frame(saved)
        except (ValueError, LookupError, RecursionError, StopIteration):
            raise UmpireError(DAMAGED) from None
        saved.notes = [replace(each, photo=clean_photo(each.photo)) for each in saved.notes]
    return saved, excused


def _check_frame(saved: SavedGame) -> None:
    """What must hold for a game to be stored and read, whether or not it can be played."""
    serials, state = [entry.serial for entry in saved.log], saved.common_state()
    sides, counters = state.names, saved.books.counters
    numbers = [0, *serials, counters.serial + 1, 2**53]
    if (
        [step.number for step in saved.steps] != list(range(len(saved.steps)))
        or numbers != sorted(set(numbers))
        or not 0 < saved.setup.version < LARGEST_COUNT
        or len(sides) != 2
        or len(saved.notes) > MOST_NOTES * (len(sides) + len(OTHER_SEATS))
        or any(each.seat not in {*sides, *OTHER_SEATS} for each in saved.notes)
        or any(id in OTHER_SEATS or not _SIDE.fullmatch(id) for id in sides)
        or not {*saved.setup.campaigns, *saved.setup.bots} <= sides.keys()
        or (state.result and state.result.winner not in {None, *sides})
        or any(UMPIRE not in entry.numbers for entry in saved.log)
        or any(not 0 < f <= e.event.sides for e in saved.log for f in e.event.faces)
    ):
        raise ValueError
    for step in saved.steps:
        json.loads(step.snapshot, parse_int=_check_count)


def _check_count(digits: str) -> None:
    if abs(int(digits)) > LARGEST_COUNT:
        raise ValueError


def open_export(source: Source, throw: Thrower) -> tuple[SavedGame, Match | None]:
    """There is no match for a game that is whole, but that this release cannot play."""
    saved, excused = read_export(source)
    try:
        match = resume(playing := deepcopy(saved), throw)
        for step in playing.steps:
            thawed(match.ruleset.state, step.snapshot)
        for seat in (*match.state.names, *OTHER_SEATS):
            json.dumps(views.view(match, seat, suggest=seat == UMPIRE), allow_nan=False)
    except Exception:
        if excused or _lacking(saved.setup):
            return saved, None
        raise UmpireError(fault_at(source.name, DAMAGED)) from None
    return playing, match


def replay_document(saved: SavedGame) -> dict[str, Any]:
    """The whole story of a game, secrets and all."""
    state = saved.common_state()
    standing = [entry for entry in saved.log if not entry.struck]
    return {
        "scenario": saved.setup.scenario,
        "title": saved.setup.title,
        "winner": state.result and state.result.winner,
        "decisions": sum(record.is_answer for step in saved.steps for record in step.records),
        "rules_used": sorted({entry.event.rule for entry in standing} - {""}),
        **rendered({"status": saved.books.status, **views.outcome(state)}),
        "log": views.log_page(saved.log, UMPIRE),
    }
