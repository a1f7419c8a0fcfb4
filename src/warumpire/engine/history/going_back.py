"""Where play may go back to: for an undo, by consent, or for a claim."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile
from operator import attrgetter
from typing import NamedTuple

from warumpire.engine.history.records import (
    BY_POST,
    CLAIM,
    DICE,
    EDIT,
    MEASURED,
    METHOD,
    OUTCOME,
    REVEAL,
    SEALED,
    Claim,
    GameStep,
    Record,
    Window,
)
from warumpire.engine.seats import UMPIRE, speaks_for_both
from warumpire.engine.state import Stored
from warumpire.messages import Message, Words, _, joined

STEPS_IN_REACH = 40
MOST_ACTIONS_BACK = 8
MOST_RULINGS_BACK = 8


@dataclass(frozen=True)
class RecordPlace(Stored):
    step: int
    records: int
    """How many of that step's records are kept."""


def _backwards(steps: Sequence[GameStep]) -> Iterator[tuple[RecordPlace, Record]]:
    for step in reversed(steps):
        for index in reversed(range(len(step.records))):
            yield RecordPlace(step.number, index), step.records[index]


class Undo(NamedTuple):
    to: RecordPlace | None = None
    edit: Record | None = None
    """A correction, which is taken back by itself."""
    barred: Words = ""
    """Why it needs consent, if it does."""


def undo(steps: Sequence[GameStep], waiting: Sequence[Record], seat: str) -> Undo:
    """Taking back the last answer, or a seat's own correction that has been made since."""
    answers = (
        pair for pair in _backwards(steps) if pair[1].by_player and not pair[1].is_correction
    )
    position, answer = next(answers, (None, None))
    records = [record for step in reversed(steps) for record in reversed(step.records)]
    edits = [e for e in (*records, *waiting) if e.kind == EDIT and e.is_correction]
    edits = [edit for edit in edits if _is_own(edit, seat) and edit.key != BY_POST]
    edit = max(edits, key=attrgetter("serial"), default=None)
    if edit and (answer is None or edit.serial > answer.serial):
        since = [] if any(edit is each for each in waiting) else records
        return Undo(edit=edit, barred=_seen(r for r in since if r.serial >= edit.serial))
    if position is None or answer is None:
        return Undo()
    barred = _seen([*takewhile(lambda record: record is not answer, records), answer])
    if answer.kind in {CLAIM, SEALED}:
        barred = barred or (_("it was a claim") if answer.kind == CLAIM else _("it was sealed"))
    barred = barred if _is_own(answer, seat) else _("it was not yours")
    if answer.ends_the_game:
        broken_off = (step for step in steps if step.number == position.step - 1)
        position = next((RecordPlace(step.number, len(step.records)) for step in broken_off), None)
    return Undo(position, barred=barred)


def _is_own(record: Record, seat: str) -> bool:
    return record.seat == seat or speaks_for_both(seat)


def _seen(records: Iterable[Record]) -> Words:
    for record in records:
        if record.kind == DICE or record.reveals:
            return _("dice were rolled") if record.kind == DICE else _("a secret came out")
    return ""


def is_private(step: GameStep, seat: str) -> bool:
    """Whether a seat could undo the whole of a step by itself."""
    return all(
        record.kind in {METHOD, MEASURED, EDIT}
        or (record.kind not in {DICE, REVEAL, CLAIM, SEALED} and record.seat == seat)
        for record in step.records
    )


@dataclass(frozen=True)
class Rewind(Stored):
    id: str
    label: Words
    to: RecordPlace
    overrules: bool = False
    """The ruling there is then replaced by an agreed outcome."""
    edit: int | None = None
    """The serial of a correction, if only that is taken back."""
    rerolls: bool = True


def rewinds(steps: Sequence[GameStep]) -> Iterator[Rewind]:
    """What players may agree to take back."""
    titles = {step.number: step.title for step in steps}
    last, edit = undo(steps, (), UMPIRE)[:2]
    if edit:
        at = next(position for position, record in _backwards(steps) if record is edit)
        label = _("take back the correction “{what}”", what=edit.label)
        yield Rewind("last", label, at, edit=edit.serial)
    elif last:
        label = _("take back the last answer, in “{what:bare}”", what=titles[last.step])
        yield Rewind("last", label, last)
    answered = (step for step in reversed(steps) if step.answered)
    for back, step in enumerate(islice(answered, MOST_ACTIONS_BACK), 1):
        start = RecordPlace(step.number, len(step.edits))
        yield Rewind(f"action-{back}", _("go back to before “{what:bare}”", what=step.title), start)
    made = (
        (position, record)
        for position, record in islice(_backwards(steps), 1, None)
        if record.kind == METHOD and record.label
    )
    for back, (position, record) in enumerate(islice(made, MOST_RULINGS_BACK), 1):
        title = titles[position.step]
        is_its_result = isinstance(title, Message) and record.label in title.arguments.values()
        label = _("overrule “{what:bare}”", what=title if is_its_result else record.label)
        yield Rewind(f"ruling-{back}", label, position, overrules=True)


def consequences(steps: Sequence[GameStep], to: RecordPlace, rerolls: bool) -> Words:
    """What going back does to the dice and the corrections since, for those who must agree."""
    start = (to.step, to.records)
    since = [record for at, record in _backwards(steps) if (at.step, at.records) >= start]
    told = []
    if any(record.kind == DICE for record in since):
        told += [_("Dice rolled since are rolled again.") if rerolls else _("Its dice stand.")]
    if corrections := [record.label for record in reversed(since) if record.is_correction]:
        told += [_("Corrections made since stay: {corrections:; }.", corrections=corrections)]
    return joined(told)


class OpenClaim(NamedTuple):
    claim: Claim
    window: Window
    at: RecordPlace
    late: bool
    """It would take back a roll, an outcome or a reveal, and so needs consent."""


def open_claims(steps: Sequence[GameStep], seat: str) -> dict[str, OpenClaim]:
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
                at = RecordPlace(step.number, window.after)
                shown = any(r.kind in {DICE, OUTCOME, REVEAL} for r in (*since, *later))
                for claim in window.claims:
                    late = shown and not window.hindsight
                    found.setdefault(claim.id, OpenClaim(claim, window, at, late))
        later += step.records
        settled = any(record.kind in {DICE, OUTCOME, CLAIM} for record in step.records)
        if settled or (step.answered and not present):
            break
    return found
