"""Where play may go back to: for an undo, by consent, or for a claim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from warumpire.engine.records import (
    CLAIM,
    CONCEDE,
    DICE,
    EDIT,
    MEASURED,
    METHOD,
    OUTCOME,
    REVEAL,
    SEALED,
    STOP,
    Claim,
    Record,
    Step,
    Window,
)
from warumpire.engine.seats import speaks_for_both
from warumpire.engine.state import Stored

STEPS_IN_REACH = 40
MOST_ACTIONS_BACK = 8
MOST_RULINGS_BACK = 8


@dataclass(frozen=True)
class Position(Stored):
    step: int
    records: int
    """How many of that step's records are kept."""


def _backwards(steps: Sequence[Step]) -> Iterator[tuple[Position, Record]]:
    for step in reversed(steps):
        for index in reversed(range(len(step.records))):
            yield Position(step.number, index), step.records[index]


class Undo(NamedTuple):
    to: Position | None
    barred: str = ""
    """Why it needs consent, if it does."""


def undo(steps: Sequence[Step], seat: str) -> Undo:
    """Taking back the last thing that a player did."""
    barred = ""
    for position, record in _backwards(steps):
        if record.kind == DICE or record.reveals:
            barred = barred or ("dice were rolled" if record.kind == DICE else "a secret came out")
        if not record.by_player:
            continue
        if record.kind in {CLAIM, SEALED}:
            barred = barred or ("it was a claim" if record.kind == CLAIM else "it was sealed")
        if record.seat != seat and not speaks_for_both(seat):
            barred = "it was not yours"
        if record.kind == EDIT and record.key in {CONCEDE, STOP}:
            broken_off = [step for step in steps if step.number == position.step - 1]
            return Undo(
                next((Position(s.number, len(s.records)) for s in broken_off), None), barred
            )
        return Undo(position, barred)
    return Undo(None)


def is_private(step: Step, seat: str) -> bool:
    """Whether a seat could undo the whole of a step by itself."""
    return all(
        record.kind in {METHOD, MEASURED, EDIT}
        or (record.kind not in {DICE, REVEAL, CLAIM, SEALED} and record.seat == seat)
        for record in step.records
    )


@dataclass(frozen=True)
class Rewind(Stored):
    id: str
    label: str
    to: Position
    overrules: bool = False
    """The ruling there is then replaced by an agreed outcome."""


def rewinds(steps: Sequence[Step]) -> Iterator[Rewind]:
    """What players may agree to take back."""
    titles = {step.number: step.title for step in steps}
    if last := undo(steps, "").to:
        yield Rewind("last", f"take back the last answer, in “{titles[last.step]}”", last)
    answered = (step for step in reversed(steps) if step.answered)
    for back, step in enumerate(islice(answered, MOST_ACTIONS_BACK), 1):
        start = Position(step.number, len(step.edits))
        yield Rewind(f"action-{back}", f"go back to before “{step.title}”", start)
    made = (
        (position, record)
        for position, record in islice(_backwards(steps), 1, None)
        if record.kind == METHOD and record.label
    )
    for back, (position, record) in enumerate(islice(made, MOST_RULINGS_BACK), 1):
        title = titles[position.step]
        label = f"overrule “{title if title.startswith(record.label) else record.label}”"
        yield Rewind(f"ruling-{back}", label, position, overrules=True)


class OpenClaim(NamedTuple):
    claim: Claim
    window: Window
    at: Position
    late: bool
    """It would take back a roll, an outcome or a reveal, and so needs consent."""


def open_claims(steps: Sequence[Step], seat: str) -> dict[str, OpenClaim]:
    """The claims of the present action and of the last, each at the latest moment that offered it.

    An action's windows close once a later one has rolled. A claim closes all those before it.
    """
    found: dict[str, OpenClaim] = {}
    later: list[Record] = []
    for step in reversed(steps):
        present = step is steps[-1]
        for window in reversed(step.windows):
            since = step.records[window.after :]
            lapsed = window.brief and (not present or any(record.by_player for record in since))
            if window.seat == seat and not lapsed and all(r.kind != CLAIM for r in since):
                at = Position(step.number, window.after)
                shown = any(r.kind in {DICE, OUTCOME, REVEAL} for r in (*since, *later))
                for claim in window.claims:
                    late = shown and not window.hindsight
                    found.setdefault(claim.id, OpenClaim(claim, window, at, late))
        later += step.records
        settled = any(record.kind in {DICE, OUTCOME, CLAIM} for record in step.records)
        if settled or (step.answered and not present):
            break
    return found
