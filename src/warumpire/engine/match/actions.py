"""Everything that a seat can do, and who may do it. A refusal changes nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from warumpire.engine.asking.questions import Question
from warumpire.engine.history import going_back
from warumpire.engine.history.books import Proposal
from warumpire.engine.history.going_back import RecordPlace
from warumpire.engine.history.log import CHAT, Event
from warumpire.engine.history.records import CLAIM, CONCEDE, EDIT, STOP, TRACK, Record
from warumpire.engine.history.reminders import MOST_REMINDERS, Reminder
from warumpire.engine.match import by_post, edits
from warumpire.engine.match.following import follow_instructions
from warumpire.engine.match.match import Match
from warumpire.engine.match.views import cards_for, questions_for, reminders_for
from warumpire.engine.seats import SHARED, SPECTATOR, may_see, name_of, speaks_for_both
from warumpire.engine.umpire.ruling_calls import AGREED
from warumpire.errors import NotAllowed, Stale, UmpireError, about
from warumpire.messages import Message, Words, _, _n, joined
from warumpire.rulings import YES_NO, Text, Whole, fact
from warumpire.rulings.facts import read_record
from warumpire.rulings.kinds import ANYTHING
from warumpire.words import known_word, quote

MOST_EDITS = 100
"""Between two answers."""

ID = Text(200)


def waiting_question(match: Match, seat: str, id: str) -> Question:
    asked = questions_for(match, seat).get(id)
    if asked is None:
        raise Stale(_("{typed} is not a question that is waiting for you.", typed=quote(id)))
    return asked


def answer(match: Match, seat: str, question: str, raw: object) -> None:
    _check_playing(seat)
    asked = waiting_question(match, seat, question)
    if asked.partly_public:
        asked.read(raw)  # as this seat sees it, so that a refusal names no secret
    match.answer(asked.seat, raw, by=seat if seat in match.state.names else "")
    follow_instructions(match)


def act(match: Match, seat: str, request: Mapping[str, object]) -> None:
    """`request` names its `action`, and has that action's facts."""
    _check_playing(seat)
    given = dict(request)
    if "action" not in given:
        raise UmpireError(_("action: missing. Give {actions:or}.", actions=list(ACTIONS)))
    with about("action"):
        name = known_word(given.pop("action"), ACTIONS, _("an action"))
    facts, do = ACTIONS[name]
    do(match, seat, read_record(facts, given, match.rules.reader))
    if do is claim:  # after an undo, they would only do the same again
        follow_instructions(match)


def _check_playing(seat: str) -> None:
    if seat == SPECTATOR:
        raise NotAllowed(_("Spectators only watch."))


def _check_unfinished(match: Match) -> None:
    if match.state.result:
        raise Stale(_("The game is over. To play on, go back to before its end."))


def _who(match: Match, seat: str) -> Words:
    return name_of(seat, match.state)


@dataclass(frozen=True)
class Nothing:
    pass


@dataclass(frozen=True)
class ById:
    id: str = fact(ID, "Which")


def claim(match: Match, seat: str, named: ById) -> None:
    _check_unfinished(match)
    found = going_back.open_claims(match.recent, seat).get(named.id)
    if found is None:
        raise Stale(_("{typed} is not something that you can claim now.", typed=quote(named.id)))
    if found.late:
        detail = going_back.consequences(match.recent, found.at, rerolls=False)
        _propose(match, Proposal(seat, _("go back and break in"), claim=named.id, detail=detail))
    else:
        _break_in(match, seat, named.id)


def _break_in(match: Match, seat: str, id: str) -> None:
    found = going_back.open_claims(match.recent, seat)[id]
    match.go_back(found.at, Record(CLAIM, seat, found.window.key, id))


def undo(match: Match, seat: str, given: Nothing) -> None:
    to, edit, barred = going_back.undo(match.recent, match.books.waiting_edits, seat)
    if barred:
        correction = _("The last correction cannot simply be undone, as {why}. Ask to go back.")
        answer = _("The last answer cannot simply be undone, as {why}. Ask to go back.")
        raise UmpireError((correction if edit else answer).given(why=barred))
    if edit:
        match.take_back(edit)
    elif to:
        match.go_back(to)
    else:
        raise UmpireError(_("There is nothing to undo."))


def rewind(match: Match, seat: str, named: ById) -> None:
    found = next((each for each in going_back.rewinds(match.recent) if each.id == named.id), None)
    if found is None:
        raise Stale(
            _("{typed} is not somewhere that the game can go back to.", typed=quote(named.id))
        )
    _propose_rewind(match, seat, found)


def redo(match: Match, seat: str, given: Nothing) -> None:
    """Start the present action again, so that waiting corrections apply at once."""
    _check_unfinished(match)
    step = match.step
    start = RecordPlace(step.number, len(step.edits))
    if going_back.is_private(step, seat):
        match.go_back(start)
    else:
        label = _("play the present action again, with the corrections")
        _propose_rewind(match, seat, going_back.Rewind("redo", label, start, rerolls=False))


def _propose_rewind(match: Match, seat: str, back: going_back.Rewind) -> None:
    detail = "" if back.edit else going_back.consequences(match.recent, back.to, back.rerolls)
    _propose(match, Proposal(seat, back.label, back, detail=detail))


def stop(match: Match, seat: str, given: Nothing) -> None:
    _check_unfinished(match)
    _propose(match, Proposal(seat, _("stop here and score the game")))


def _propose(match: Match, proposal: Proposal) -> None:
    match.drop_proposal(_("{who} asked to {what}, but another request took its place."))
    if speaks_for_both(proposal.by):
        _carry_out(match, proposal, _("{who} chose to {what}."))
    else:
        match.books.proposal = replace(proposal, id=match.books.issue("proposal"))


@dataclass(frozen=True)
class Reply:
    agree: bool = fact(YES_NO, "Agreed")
    id: str = fact(ID, "The request, in case another has taken its place", "")


def reply(match: Match, seat: str, given: Reply) -> None:
    proposal = match.books.proposal
    if proposal is None:
        raise Stale(_("Nothing is waiting for your consent."))
    if given.id not in {"", proposal.id}:
        raise Stale(_("That request was withdrawn, and another has taken its place."))
    if seat == proposal.by and given.agree:
        raise NotAllowed(_("It is the other side who must agree."))
    other = _who(match, seat)
    if given.agree:
        _carry_out(match, proposal, _("{who} asked to {what}, and {other} agreed.", other=other))
    elif seat == proposal.by:
        match.drop_proposal(_("{who} asked to {what}, and then withdrew that."))
    else:
        match.drop_proposal(_("{who} asked to {what}, and {other} refused.", other=other))


def _carry_out(match: Match, proposal: Proposal, told: Message) -> None:
    match.books.proposal = None
    told = told.given(who=_who(match, proposal.by), what=proposal.label)
    match.announce(joined([told, proposal.detail]))
    if proposal.edit:
        _edit(match, proposal.edit)
    elif proposal.claim:
        _break_in(match, proposal.by, proposal.claim)
    elif proposal.rewind:
        _rewind(match, proposal.rewind)
    else:
        match.end_with(Record(EDIT, proposal.by, STOP))


def _rewind(match: Match, back: going_back.Rewind) -> None:
    step = next(step for step in match.steps if step.number == back.to.step)
    if back.edit is not None:
        match.take_back(step.records[back.to.records])
        return
    method = replace(step.records[back.to.records], value=AGREED) if back.overrules else None
    match.go_back(back.to, method, reroll=back.rerolls)


def concede(match: Match, seat: str, given: Nothing) -> None:
    _check_unfinished(match)
    if seat not in match.state.names:
        raise NotAllowed(_("Only a side can concede."))
    match.end_with(Record(EDIT, seat, CONCEDE))


@dataclass(frozen=True)
class NewMarker:
    card: str = fact(ID, "The card")
    marker: str = fact(ID, "Its marker")
    value: object = fact(ANYTHING, "The right value")


def correct(match: Match, seat: str, given: NewMarker) -> None:
    cards = {card.id: card for card in cards_for(match, seat)}
    card = cards[known_word(given.card, cards, _("a card that you can see"))]
    markers = {marker.name: marker for marker in card.markers}
    marker = markers[known_word(given.marker, markers, _("a marker of {card}", card=card.title))]
    with about(marker.name):
        value = marker.kind.read(given.value)
    edit = edits.correction(seat, card, marker, value)
    _check_room(match)
    if value == marker.of(card.holder):
        _drop_waiting(match, edit)
    elif marker.reveals and not may_see(seat, card.side, match.state) and seat != SHARED:
        label = _("correct “{what}”", what=edit.label)
        _propose(match, Proposal(seat, label, edit=edit, detail=_("It may bring a secret out.")))
    else:
        _edit(match, edit)


def _edit(match: Match, edit: Record) -> None:
    _drop_waiting(match, edit)
    match.edit(edit)


def _drop_waiting(match: Match, edit: Record) -> None:
    """A marker's later correction takes the place of one that is still waiting."""
    for old in [each for each in match.books.waiting_edits if edits.same_marker(each, edit)]:
        match.take_back(old)
        if old.seat != edit.seat:
            match.announce(
                _(
                    "{who} set aside a waiting correction: {what}.",
                    who=_who(match, edit.seat),
                    what=old.label,
                )
            )


@dataclass(frozen=True)
class Change:
    key: str = fact(ID, "The setting")
    value: object = fact(ANYTHING, "Its new value")


def change(match: Match, seat: str, given: Change) -> None:
    house = match.rulebook.house(match.state.house)
    games = house.layout.played_by(match.ruleset.settings.game)
    own = [key for key in house.values if key.partition(".")[0] in games]
    key = known_word(given.key, own, _("a setting, or a cell of a table"))
    _set(match, seat, {key: given.value})


@dataclass(frozen=True)
class NewValues:
    values: object = fact(ANYTHING, "Values by their keys, as in a house-rules file")


def take_up(match: Match, seat: str, given: NewValues) -> None:
    """Many settings at once, such as all that have changed since the game began."""
    if not isinstance(given.values, Mapping) or not given.values:
        raise UmpireError(_("values: give an object, with a value for each key."))
    for key in given.values:
        if not match.rulebook.house().layout.has(key):
            raise UmpireError(
                _("values: {typed} is not a setting, or a cell of a table.", typed=quote(key))
            )
    _set(match, seat, given.values)


def _set(match: Match, seat: str, values: Mapping[str, object]) -> None:
    changed = match.rulebook.house({**match.state.house, **values})
    _check_room(match)
    match.edit(edits.settings(seat, values, changed))


def _check_room(match: Match) -> None:
    _check_unfinished(match)
    if len(match.books.waiting_edits) + len(match.step.edits) >= MOST_EDITS:
        raise UmpireError(
            _("The limit is {most} corrections for each action. Play on first.", most=MOST_EDITS)
        )


@dataclass(frozen=True)
class Mode:
    tracker: bool | None = fact(YES_NO, "The tracker, in place of the full sequence", None)
    light: bool | None = fact(YES_NO, "The players roll the base game's dice", None)
    rolls_unasked: bool | None = fact(YES_NO, "The app rolls without asking", None)


def mode(match: Match, seat: str, given: Mode) -> None:
    books, who = match.books, _who(match, seat)
    if given.light and match.state.on_screen:
        raise UmpireError(_("light: on screen the app needs every roll, to move the figures by."))
    if given.tracker is not None:
        _use_tracker(match, seat, given.tracker)
    if given.light is not None and given.light != books.light:
        on = _("{who} left the base game's dice to the players.")
        off = _("{who} gave the base game's dice to the app.")
        match.announce((on if given.light else off).given(who=who))
        match.set_light(given.light)
    if given.rolls_unasked is not None and given.rolls_unasked != books.rolls_unasked:
        on = _("{who} had the app roll without asking.")
        off = _("{who} had the app ask before it rolls.")
        match.announce((on if given.rolls_unasked else off).given(who=who))
        match.set_rolling(given.rolls_unasked)


def _use_tracker(match: Match, seat: str, is_wanted: bool) -> None:
    if is_wanted:
        match.ruleset.check_tracker(match.state.on_screen)
    _check_room(match)
    for waiting in [each for each in match.books.waiting_edits if each.key == TRACK]:
        match.take_back(waiting)
    if is_wanted != match.state.tracker:
        match.edit(edits.tracker(seat, is_wanted))


@dataclass(frozen=True)
class NewReminder:
    text: str = fact(Text(500), "What to remember")
    uses: int | None = fact(Whole(1, 99), "Uses", None)
    timer: int | None = fact(Whole(1, 999), "Ends after", None)
    clock: str = fact(ID, "What the timer counts", "turn")
    secret: bool = fact(YES_NO, "Secret", False)


def remind(match: Match, seat: str, given: NewReminder) -> None:
    if given.secret and seat not in match.state.names:
        raise NotAllowed(_("Only a side can keep a secret reminder."))
    if sum(each.side == seat for each in match.books.reminders) >= MOST_REMINDERS:
        raise UmpireError(
            _("The limit is {most} reminders. Remove one first.", most=MOST_REMINDERS)
        )
    reminder = Reminder(seat, given.text, given.uses, given.secret)
    if given.timer:
        clocks = match.ruleset.clocks
        reminder.clock = known_word(given.clock, clocks, _("something that this game counts"))
        reminder.due = clocks[reminder.clock](match.state) + given.timer
    match.keep(reminder)
    told = _("{who} added a reminder: {text}", who=_who(match, seat), text=reminder.words)
    match.announce(told, seat * given.secret)


def _reminder(match: Match, seat: str, id: str) -> Reminder:
    found = next((each for each in reminders_for(match, seat) if each.id == id), None)
    if found is None:
        raise Stale(_("{typed} is not a reminder that you can see.", typed=quote(id)))
    return found


def use(match: Match, seat: str, named: ById) -> None:
    """Using a secret reminder shows it to everyone."""
    reminder = _reminder(match, seat, named.id)
    if reminder.uses == 0:
        raise UmpireError(_("It has no uses left."))
    told = _("{who} used: {text}")
    if reminder.uses:
        reminder.uses -= 1
        told = _n(
            "{who} used: {text} ({n} use left)", "{who} used: {text} ({n} uses left)", reminder.uses
        )
    if reminder.secret:
        match.books.reminders.remove(reminder)
        match.keep(replace(reminder, secret=False))
    match.announce(told.given(who=_who(match, seat), text=reminder.words))


def forget(match: Match, seat: str, named: ById) -> None:
    reminder = _reminder(match, seat, named.id)
    match.books.reminders.remove(reminder)
    text = _("{who} removed a reminder: {text}", who=_who(match, seat), text=reminder.words)
    match.announce(text, reminder.side * reminder.secret)


@dataclass(frozen=True)
class Remark:
    text: str = fact(Text(500), "What to write in the log")


def write_in_log(match: Match, seat: str, given: Remark) -> None:
    text = _("{who}: {text:verbatim}", who=_who(match, seat), text=given.text)
    match.log.add(Event(text, CHAT, side=seat if seat in match.state.names else ""))


ACTIONS: dict[str, tuple[type, Callable[[Match, str, Any], None]]] = {
    "claim": (ById, claim),
    "undo": (Nothing, undo),
    "rewind": (ById, rewind),
    "redo": (Nothing, redo),
    "reply": (Reply, reply),
    "correct": (NewMarker, correct),
    "change": (Change, change),
    "take-up": (NewValues, take_up),
    "mode": (Mode, mode),
    "remind": (NewReminder, remind),
    "use": (ById, use),
    "forget": (ById, forget),
    "say": (Remark, write_in_log),
    "post": (by_post.PostalWish, by_post.wish),
    "queue": (by_post.NewOrder, by_post.queue),
    "unqueue": (by_post.WhichQueued, by_post.unqueue),
    "put-first": (by_post.WhichQueued, by_post.put_first),
    "standing": (by_post.StandingChoices, by_post.stand),
    "carry-out": (Nothing, by_post.carry_out),
    "stop": (Nothing, stop),
    "concede": (Nothing, concede),
}
