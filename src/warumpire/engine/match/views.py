"""What one seat is told. Nothing else reaches a player, and it is all built by adding."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from warumpire.board.scene import as_document
from warumpire.engine.asking.questions import Field, Question
from warumpire.engine.asking.rolls import Roll, chances
from warumpire.engine.history import going_back
from warumpire.engine.history.log import Event, LogEntry, reader_of
from warumpire.engine.history.records import TRACK
from warumpire.engine.history.reminders import Reminder
from warumpire.engine.match import by_post
from warumpire.engine.match.match import Match
from warumpire.engine.panels import Card
from warumpire.engine.ruleset import Ruleset
from warumpire.engine.seats import SHARED, SPECTATOR, UMPIRE, may_see, name_of
from warumpire.engine.sequence.placing import Placement
from warumpire.engine.sequence.tracker import Tracking
from warumpire.engine.state import GameState, Luck
from warumpire.engine.umpire import luck
from warumpire.languages import Language, say, spoken
from warumpire.messages import Message, Words, _
from warumpire.rulings import Distance, Kind, OneOf, Settings, Whole

Json = dict[str, Any]

MOST_ATTACKS_SHOWN = 8
_WORDED = frozenset({"title", "label", "group", "hint", "prompt", "detail", "brief", "badge"})


def in_words(document: Any) -> Any:
    """For the present reader. A label that is plain text may be one of our data's."""
    return spoken().rendered(document, _WORDED)


def questions_for(match: Match, seat: str) -> dict[str, Question]:
    return {
        id: question.seen_by(lambda side: may_see(seat, side, match.state))
        for id, question in match.pending.items()
        if _is_for(question, seat)
    }


def _is_for(question: Question, seat: str) -> bool:
    if seat == SHARED:
        return question.partly_public or not question.secret
    return seat in {question.seat, UMPIRE} or (question.for_either and seat != SPECTATOR)


def orders_of(match: Match, seat: str, card: str) -> Json | None:
    """What the tracker offers for a tap on a card. It has the id of the question to answer."""
    for id, question in questions_for(match, seat).items():
        if asked := isinstance(question, Tracking) and question.for_card(card):
            return question_document(id, asked, suggest=False) | {"card": card}
    return None


def cards_for(match: Match, seat: str) -> Iterable[Card]:
    state = match.state
    return match.ruleset.cards(state, lambda side: may_see(seat, side, state), match.rules)


def reminders_for(match: Match, seat: str) -> list[Reminder]:
    return [
        reminder
        for reminder in match.books.reminders
        if not reminder.secret or may_see(seat, reminder.side, match.state)
    ]


class Worded:
    """One seat's cards and log, as they were last put into words. An answer changes few of them."""

    def __init__(self) -> None:
        self.language = spoken()
        self._cards: dict[str, tuple[object, Json]] = {}
        self._lines: dict[tuple[int, bool], Json] = {}

    def cards(self, cards: Iterable[Card]) -> list[Json]:
        before, self._cards, found = self._cards, {}, []
        for card in cards:
            facts = card._replace(holder=None), [marker.of(card.holder) for marker in card.markers]
            was, document = before.get(card.id) or (None, {})
            if was != facts:
                document = in_words(card_document(card))
            self._cards[card.id] = facts, document
            found.append(document)
        return found

    def log(self, entries: Iterable[LogEntry], seat: str) -> list[Json]:
        before, self._lines, reader = self._lines, {}, reader_of(seat)
        for entry in entries:
            key = entry.serial, entry.struck
            self._lines[key] = before.get(key) or _log_line(entry, reader, self.language)
        return list(self._lines.values())


class SeatView(Mapping[str, Any]):
    """Each part is worked out only if it is read, and only until the game next changes."""

    def __init__(
        self,
        match: Match,
        seat: str,
        suggest: bool = True,
        earlier: Worded | None = None,
    ) -> None:
        """Views that are given the same `earlier` share parts, which must not then be changed."""
        self._language, worded = spoken(), earlier or Worded()
        state, books, playing = match.state, match.books, seat != SPECTATOR
        proposal, ending = books.proposal, outcome(state)
        self._parts: dict[str, Callable[[], Any]] = {
            "seat": lambda: seat,
            "status": lambda: books.status,
            **{key: partial(ending.get, key) for key in ending},
            "scores": lambda: scores(match.ruleset, state, match.rules),
            "tracker": lambda: _tracker(match),
            "light": lambda: books.light,
            "rolls_unasked": lambda: books.rolls_unasked,
            "board": lambda: board(match.ruleset, state, match.rules, seat, _news(match, seat)),
            "questions": lambda: [
                question_document(*q, suggest) for q in questions_for(match, seat).items()
            ],
            "waiting_for": lambda: [question.seat for question in match.pending.values()],
            "your_move": lambda: seat in books.awaited(state.names) & state.names.keys(),
            "claims": lambda: _claims(match, seat),
            "can_undo": lambda: playing and _can_undo(match, seat),
            "rewinds": lambda: _rewinds(match) if playing else [],
            "proposal": lambda: (
                proposal
                and {name: vars(proposal)[name] for name in ("id", "by", "label", "detail")}
            ),
            "waiting_edits": lambda: [
                _("{what} (by {who})", what=e.label, who=name_of(e.seat, state))
                for e in books.waiting_edits
            ],
            "cards": lambda: worded.cards(cards_for(match, seat)),
            "reminders": lambda: [_reminder(match, each) for each in reminders_for(match, seat)],
            "post": lambda: by_post.document(match, seat),
            "clocks": lambda: list(match.ruleset.clocks),
            "log": lambda: worded.log(match.log.latest(seat), seat),
        }

    def __getitem__(self, key: str) -> Any:
        part = self._parts[key]()
        return part if key in {"cards", "log"} else self._language.rendered(part, _WORDED)

    def __iter__(self) -> Iterator[str]:
        return iter(self._parts)

    def __len__(self) -> int:
        return len(self._parts)


def _tracker(match: Match) -> bool | None:
    """Whether the players want it, if the game has one."""
    if match.state.on_screen or not match.ruleset.has_tracker:
        return None
    waiting = [edit.value for edit in match.books.waiting_edits if edit.key == TRACK]
    return bool(waiting[-1]) if waiting else match.state.tracker


def scores(ruleset: Ruleset[Any, Any], state: GameState, rules: Settings) -> list[Json]:
    return [
        {
            "side": side,
            "active": side == ruleset.active(state) and not state.result,
            "numbers": [each._asdict() for each in ruleset.scores(state, side, rules)],
        }
        for side in state.names
    ]


def view(match: Match, seat: str, suggest: bool = True) -> Json:
    return dict(SeatView(match, seat, suggest))


def outcome(state: GameState) -> Json:
    result = state.result
    return {
        "sides": {side: say(name) for side, name in state.names.items()},
        "over": result is not None,
        "result": result and {"winner": result.winner, "why": result.why},
        "luck": result and {side: _luck(state.luck.get(side, Luck())) for side in state.names},
    }


def read_only(
    seat: str,
    state: GameState,
    status: Words,
    log: Iterable[LogEntry],
) -> Json:
    """The view of a game that cannot be played, which needs none of that game's code."""
    lists = ("questions", "waiting_for", "claims", "rewinds", "waiting_edits", "cards", "reminders")
    return {
        "seat": seat,
        **in_words({"status": status, **outcome(state)}),
        **dict.fromkeys(("light", "rolls_unasked", "can_undo", "your_move"), False),
        **dict.fromkeys(("board", "proposal", "tracker", "post")),
        **{name: [] for name in (*lists, "clocks", "scores")},
        "log": log_page(log, seat),
    }


def board(
    ruleset: Ruleset[Any, Any],
    state: GameState,
    rules: Settings,
    seat: str,
    news: Iterable[LogEntry],
) -> Json | None:
    scene = ruleset.scene and ruleset.scene(state, lambda side: may_see(seat, side, state), rules)
    if not scene:
        return None
    attacks = [each.event.attack for each in news if each.event.attack and not each.struck]
    shown = tuple(dict.fromkeys(attacks[-MOST_ATTACKS_SHOWN:]))
    return dict(as_document(scene._replace(attacks=shown, fallen=tuple(state.fallen))))


def _news(match: Match, seat: str) -> Iterator[LogEntry]:
    """What has come of a side's last answer, and since. Other seats go by either player's."""
    sides = match.state.names
    own = {seat} if seat in sides else sides.keys() - match.players.keys()
    steps = (s for s in match.recent if any(r.is_answer and r.seat in own for r in s.records))
    since = max((step.number for step in steps), default=match.recent[0].number)
    for entry in match.log.entries:
        if (entry.step or 0) >= since and reader_of(seat) in entry.numbers:
            yield entry


def _claims(match: Match, seat: str) -> list[Json]:
    claims = {} if match.state.result else going_back.open_claims(match.recent, seat)
    return [
        {"id": claim.id, "label": claim.label, "group": claim.group, "late": late}
        for claim, _, _, late in claims.values()
    ]


def _can_undo(match: Match, seat: str) -> bool:
    to, edit, barred = going_back.undo(match.recent, match.books.waiting_edits, seat)
    return bool(to or edit) and not barred


def _rewinds(match: Match) -> list[Json]:
    found = going_back.rewinds(match.recent)
    return [{"id": each.id, "label": each.label, "overrules": each.overrules} for each in found]


def question_document(id: str, question: Question, suggest: bool = True) -> Json:
    document: Json = {
        "id": id,
        "side": question.seat,
        "kind": question.kind,
        "prompt": question.prompt,
        "detail": question.detail,
        "rule": question.rule,
        "options": [option._asdict() for option in question.options],
        "fields": [_field(field) for field in question.fields],
        "quick": list(question.quick),
        "running": question.so_far({}),
        "suggestions": list(question.suggested) if suggest else [],
    }
    if question.partly_public:
        document["partly_public"] = True
    if question.hand:
        document["hand"] = list(question.hand)
    if isinstance(question, Placement):
        plan = question.planner
        document |= {"figures": plan.marks(), "hint": plan.hint}
        document |= {"singly": plan.singly, "rotates": plan.rotates}
    if isinstance(question, Roll):
        document["dice"] = {"number": question.handful.number, "sides": question.handful.sides}
        document["odds"] = list(chances(question.handful))
    return document


def _field(field: Field) -> Json:
    name, label, kind, default, more = field
    return {"name": name, "label": label, "default": kind.write(default), "more": more} | takes(
        kind
    )


def takes(kind: Kind[Any]) -> Json:
    described: Json = {"type": kind.control}
    if isinstance(kind, OneOf):
        described["choices"] = [{"id": each.id, "label": each.label} for each in kind.choices]
    elif isinstance(kind, Whole):
        described |= {"least": kind.least, "most": kind.most}
    elif isinstance(kind, Distance):
        described["unit"] = kind.unit.symbol
    return described


def card_document(card: Card) -> Json:
    return {
        "id": card.id,
        "side": card.side,
        "group": card.group,
        "title": card.title,
        "detail": card.detail,
        "standing": card.standing,
        "secret": card.secret,
        "badges": [{"text": text, "alarm": alarm} for text, alarm in card.badges()],
        "markers": {marker.name: marker.of(card.holder) for marker in card.markers},
    }


def markers_of(card: Card) -> list[Json]:
    """A card's markers, with what each may be corrected to."""
    return [_field(Field(m.name, m.label, m.kind, m.of(card.holder))) for m in card.markers]


def _reminder(match: Match, reminder: Reminder) -> Json:
    return {
        "id": reminder.id,
        "side": reminder.side,
        "text": say(reminder.words),
        "uses": reminder.uses,
        "secret": reminder.secret,
        "clock": reminder.clock,
        "time_left": match.time_left(reminder),
    }


def _luck(dice: Luck) -> Json:
    found = [finding._asdict() | {"verdict": finding.verdict} for finding in luck.findings(dice)]
    return {"faces": list(dice.faces), "findings": found}


def unlogged(page: list[Json], texts: Iterable[Words]) -> list[Json]:
    """What players have done that has yet to be stored, as it will follow a page of the log."""
    first = page[-1]["id"] + 1 if page else 1
    entries = (
        LogEntry(0, Event(text, "players"), {UMPIRE: n}) for n, text in enumerate(texts, first)
    )
    return log_page(entries, UMPIRE)


def log_page(entries: Iterable[LogEntry], seat: str) -> list[Json]:
    reader = reader_of(seat)
    return [_log_line(entry, reader, spoken()) for entry in entries]


def _log_line(entry: LogEntry, reader: str, language: Language) -> Json:
    told = _told(entry.event.text, language)
    line = {"id": entry.numbers[reader], **vars(entry.event), **told, "struck": entry.struck}
    del line["outcome"], line["attack"]
    return line


def _told(words: Words, language: Language) -> Json:
    """An argument that the message does not say is left out, as it might be a secret."""
    if not isinstance(words, Message):
        return {"text": words, "message": "", "arguments": {}}
    named = _named_in(words.id, words.plural)
    said = {name: each for name, each in words.arguments.items() if name in named}
    return {"text": language.say(words), "message": words.id, "arguments": language.rendered(said)}


@lru_cache(4096)
def _named_in(*templates: str) -> list[str]:
    return re.findall(r"{(\w+)", "".join(templates))
