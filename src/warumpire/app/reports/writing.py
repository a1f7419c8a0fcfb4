"""From the account of a game to its report."""

from base64 import b64decode
from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple
from zlib import crc32

from markupsafe import Markup

from warumpire.app.play import saves
from warumpire.app.play.games import Club
from warumpire.app.reports.account import Account, Episode, Situation, strength_of
from warumpire.app.reports.document import (
    TABLE,
    BattleReport,
    Chapter,
    Illustration,
    Part,
    ReportTable,
    ReportText,
)
from warumpire.app.reports.turning_points import harmed, in_prose, turning_points
from warumpire.app.scenarios.maps import map_scene, zone_depth
from warumpire.board.bases import middle
from warumpire.board.scene import Scene
from warumpire.board.shapes import Point
from warumpire.dice import random_faces
from warumpire.engine import Card
from warumpire.engine.seats import SHARED, SPECTATOR, UMPIRE, name_of
from warumpire.engine.state import Luck
from warumpire.engine.umpire import luck
from warumpire.errors import about
from warumpire.files import Source
from warumpire.languages import say
from warumpire.messages import Words, _, _n, _p, capital, joined, number, term, terms, verbatim
from warumpire.plugins.installed import GAMES
from warumpire.render import stills
from warumpire.render.board import picture
from warumpire.render.graph import graph
from warumpire.render.ground import ground
from warumpire.render.svg import tag
from warumpire.store.notes import PlayersNote
from warumpire.store.pictures import Pictures
from warumpire.words import known_word

NOTE_FOLLOWS_WITHIN = 3
"""Steps of a turning point, to belong to it."""
SAID_BY_ID = terms("turn", "phase", "high", "low", "ordinary")
"""The clocks of a graph, and the verdicts on luck."""
_FORCE_HEAD = _("Unit"), _("Details"), _p("heading", "Figures"), _p("figures", "Lost")
_LUCK_HEAD = _("Side"), _("Dice"), _p("heading", "Rolled"), _("Fair dice"), _("Luck")
_UNDER = tag("use", href=f"#{TABLE}")


def report_in(club: Club, id: str, seat: str) -> BattleReport:
    with club.reading(id) as sitting:
        saved, backdrop = saves.up_to_date(club.games.document(id)), sitting.setup.backdrop
    account = Account(saved, saves.resume(saved, random_faces()), seat)
    return report_of(account, Pictures(club.database).find(backdrop) or b"")


def report_from(source: Source, seat: object = None) -> BattleReport:
    """An unfinished game is told as the spectators saw it, unless a seat is named."""
    saved, match = saves.open_export(source, random_faces())
    with about(source.name):
        match = match or saves.resume(saved, random_faces())
    with about("seat"):
        seats = (*match.state.names, SPECTATOR, UMPIRE)
        return report_of(Account(saved, match, known_word(seat or SPECTATOR, seats, _("a seat"))))


def report_of(account: Account, backdrop: bytes = b"") -> BattleReport:
    setup, scenario = account.saved.setup, account.now.state.mission
    picked, game = turning_points(account), GAMES[setup.game]
    chapters = [
        _opening(account),
        *_forces(account),
        _course(account, picked),
        *_story(account, picked),
        _ending(account),
        *_luck(account),
    ]
    address = backdrop and Illustration("", jpeg=backdrop).address
    table = tag("g", ground(scenario.layout, address or ""), id=TABLE) if scenario.layout else ""
    kicker = _("{game} · Battle report", game=game.title)
    small_print = _("Written by Warumpire, which is unofficial. After {credit}", credit=game.credit)
    return BattleReport(say(setup.title), say(kicker), chapters, say(small_print), Markup(table))


def _chapter(key: str, heading: Words, *parts: Part | Words, is_minor: bool = False) -> Chapter:
    kept = [each if isinstance(each, Part) else ReportText(say(each)) for each in parts if each]
    return Chapter(key, say(heading), kept, is_minor)


def _opening(account: Account) -> Chapter:
    state, seat = account.now.state, account.seat
    unfinished = _("The game is not over, so this holds only what {seat} may see.")
    who = _("anyone") if seat in {SPECTATOR, SHARED} else name_of(seat, state)
    caution = "" if state.result else unfinished.given(seat=who)
    game = account.saved.setup.game
    scenario, map, about = state.mission.called("", game), None, say(_("The table"))
    if scenario.layout and not state.on_screen and not any(note.photo for note in account.notes):
        depth = zone_depth(game, account.match.rulebook.house(state.house))
        map = Illustration(about, picture(map_scene(scenario, depth), about, _UNDER))
    return _chapter("opening", "", scenario.briefing, caution, map or "")


def _forces(account: Account) -> Iterator[Chapter]:
    yield _chapter("forces", _("The forces"))
    for side, name in account.names.items():
        units = account.now.units(side).items()
        rows = [
            (say(unit), say(account.describe(its[0])), *strength_of(its)) for unit, its in units
        ]
        head = [say(each) for each in _FORCE_HEAD]
        table = ReportTable(head, rows, (say(_("In all")), "", *account.now.strength(side)))
        kept = [_secret(card) for card in account.secrets if card.side == side]
        secrets = _("Kept secret: {secrets:; }.", secrets=list(dict.fromkeys(kept))) if kept else ""
        own = account.now.cards.get(side)
        about = own.detail if own and not rows else ""
        yield _chapter(f"force-{side}", name, about, table if rows else "", secrets, is_minor=True)


def _secret(card: Card) -> Words:
    if card.strength:
        return card.called
    about = card.detail or joined((text for text, _alarm in card.badges()), ", ")
    return _("{name} ({detail})", name=card.title, detail=about) if about else card.title


def _course(account: Account, picked: Sequence[Episode]) -> Chapter:
    episodes, story = account.episodes, account.ruleset.story
    if not episodes:
        return _chapter("course", _("The battle"), _("It has not begun."))
    every = [episodes[0].before, *(each.after for each in episodes)]
    series = {name: [at.standing[side] for at in every] for side, name in account.names.items()}
    title, ticks = say(story.graphed if story else _("Figures left")), dict[int, str]()
    clocks = account.ruleset.clocks
    if counted := max(clocks, key=lambda name: clocks[name](account.now.state), default=None):
        firsts = {clocks[counted](at.state): n for n, at in reversed(list(enumerate(every)))}
        for time in sorted(filter(None, firsts)):
            ticks[firsts[time]] = say(_("{clock:capital} {n}", clock=term(counted), n=time))
    marked = [n for n, each in enumerate(episodes, 1) if any(each is one for one in picked)]
    said = _("{what}, from start to finish. The numbers are the turning points.", what=title)
    drawn = Illustration(title, graph(title, series, ticks, marked))
    return _chapter("course", _("The battle"), said if picked else _("{what}.", what=title), drawn)


class _Told(NamedTuple):
    step: int
    key: str
    heading: Words
    parts: list[Part | Words]


def _story(account: Account, picked: Sequence[Episode]) -> Iterator[Chapter]:
    """The turning points, and the players' notes among them."""
    told, status = list[_Told](), account.ruleset.status
    for n, (episode, prose) in enumerate(zip(picked, in_prose(account, picked), strict=True), 1):
        when = status(episode.before.state)
        key = f"point-{crc32(f'{when}{[e.text for e in episode.events]}'.encode()):x}"
        heading = _("{n}. {when}", n=n, when=when)
        told.append(_Told(episode.step, key, heading, [prose, _map(account, episode, say(when))]))
    points = told[:]
    for note in account.notes:
        near = [each for each in points if 0 <= note.step - each.step <= NOTE_FOLLOWS_WITHIN]
        if not near:
            when = status(account.situation_at(note.step).state)
            told.append(_Told(note.step, f"note-{note.id}", when, []))
        (near or told)[-1].parts.extend(_noted(note))
    for each in sorted(told, key=lambda each: each.step):
        yield _chapter(each.key, each.heading, *each.parts, is_minor=True)


def _noted(note: PlayersNote) -> Iterator[Part | Words]:
    yield note.text and verbatim(note.text)
    if note.photo:
        yield Illustration(say(_("A photo of the table")), jpeg=b64decode(note.photo))


def _map(account: Account, episode: Episode, title: str) -> Illustration | str:
    before, scene = account.scene(episode.before), account.scene(episode.after)
    if not (before and scene):
        return ""
    attacks = tuple(dict.fromkeys(each.attack for each in episode.events if each.attack))
    stood, cards = {each.id: each.base for each in before.models}, episode.after.cards
    acting = {each.unit for each in scene.models if stood.get(each.id) != each.base and not attacks}
    hearts = _hearts(scene) | _hearts(before)
    for end in (at for each in attacks for at in (each.by, each.on)):
        acting |= {min(hearts, key=lambda unit: dist(hearts[unit], end))} if hearts else set()
    shown = (acting | harmed(episode)) or _named_in(episode)
    names = {id: cards[id].called for id in shown if id in cards and cards[id].strength}
    fell = [(x, y) for _side, x, y in scene.fallen[len(before.fallen) :]]
    scene = scene._replace(attacks=attacks)
    return Illustration(title, stills.action(scene, title, _UNDER, names, fell))


def _hearts(scene: Scene) -> dict[str, Point]:
    units = {each.unit for each in scene.models}
    return {unit: middle([e.base for e in scene.models if e.unit == unit]) for unit in units}


def _named_in(episode: Episode) -> set[str]:
    said = " ".join(str(each.text) for each in episode.events)
    return {id for id, card in episode.after.cards.items() if card.strength and card.called in said}


def _ending(account: Account) -> Chapter:
    now = account.now
    state, lost = now.state, [_losses(now, side) for side in account.names]
    about, scene = say(_("The table")), account.scene(now)
    map = scene and Illustration(about, stills.action(scene, about, _UNDER, {}, []))
    if not state.result:
        stands = _("{status}.", status=account.ruleset.status(state))
        return _chapter("ending", _("As it stands"), joined([stands, *lost]), map or "")
    scored = (e.text for each in account.episodes[-1:] for e in each.events if e.kind == "action")
    said = joined([state.result.why, *scored, *lost])
    return _chapter("ending", state.verdict, said, map or "")


def _losses(now: Situation, side: str) -> Words:
    started, lost = now.strength(side)
    told = _n("{side} lost {lost} of {n} figure.", "{side} lost {lost} of {n} figures.", started)
    return told.given(side=now.state.names[side], lost=lost) if started else ""


def _luck(account: Account) -> Iterator[Chapter]:
    """It counts secret dice too, so it waits for the end."""
    state = account.now.state
    rows = [
        [say(cell) for cell in (name, what, number(found, "g"), usual, capital(term(each.verdict)))]
        for side, name in account.names.items()
        for each in luck.findings(state.luck.get(side, Luck()))
        for what, found, least, most in [each]
        for usual in [joined([number(least, "g"), number(most, "g")], "–")]
    ]
    head = [say(each) for each in _LUCK_HEAD]
    fair = _("Fair dice land in the range given 19 times in 20.")
    too_few = _("The app saw too few of the dice to judge them.")
    if state.result:
        parts = (ReportTable(head, rows), fair) if rows else (too_few,)
        yield _chapter("luck", _("The luck"), *parts)
