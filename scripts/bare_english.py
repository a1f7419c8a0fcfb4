"""Whole games read in a made-up language, to find what a player is told that is no message.

uv run python -m scripts.bare_english "raid/patrol" "pioneers"    games with these in their names
"""

import re
import sys
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache, partial
from html.parser import HTMLParser
from itertools import chain

from scripts.seeded_games import SEED, plans
from warumpire.app.play import autoplay
from warumpire.app.play.roll_odds import prospects
from warumpire.app.play.starting import Army
from warumpire.app.rules.catalogue import stock_house
from warumpire.board.scene import as_document
from warumpire.engine.match import views
from warumpire.engine.match.match import Match
from warumpire.errors import UmpireError
from warumpire.languages import Language, speaking
from warumpire.plugins.catalogues import OWN_FOLDER, packages
from warumpire.translating.catalogues import translated

WORDED = {"status", "why", "what", "prompt", "detail", "label", "group", "hint", "running", "odds"}
WORDED |= {"title", "text", "brief", "tally", "waiting_edits", "badge"}
"""The keys under which a view has words."""
NO_WORDS = "Warumpire", "cm", "mm"
_OURS = re.compile("⟦[^⟦⟧]*⟧")


def _bracketed(template: str) -> str:
    """It keeps a template's arguments and tags, and brackets its own words."""
    kept = r"(\{\{|\}\}|\{[^{}]*\}|</?[a-z][^>]*>|\n)|[^{}<\n]+"
    return re.sub(kept, lambda part: part[1] or f"⟦{part[0]}⟧", template)


class _Pseudo(Language):
    def _listed(self, items, style):
        if style in {"", "or"}:
            return "⟦, ⟧".join(items)
        return (f"⟦{style}⟧" if bare_words(style) else style).join(items)


@cache
def pseudo() -> Language:
    """It knows just the English that the Spanish catalogues have, and has a decimal comma."""
    translations = {
        (each.context, each.id): tuple(map(_bracketed, filter(None, (each.id, each.plural))))
        for folder in (OWN_FOLDER, *(each.folder for each in packages()))
        for each in translated(folder, "es")
    }
    return _Pseudo("en_GB", translations, marks=",.")


def bare_words(text: str) -> list[str]:
    """What is outside all brackets: words, and numbers with a decimal point."""
    for _depth in range(6):
        text = _OURS.sub(" ", text)
    return re.findall(r"[^\W\d_]{2,}|\d\.\d", text)


class _Page(HTMLParser):
    UNREAD = frozenset({"script", "style", "code", "kbd", "pre", "textarea"})
    READ = frozenset({"title", "alt", "placeholder", "aria-label", "label", "data-confirm"})

    def __init__(self):
        super().__init__()
        self.texts, self._unread = [], []

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_foreign = given.get("translate") == "no" or (tag != "html" and "lang" in given)
        if tag != "input" and (tag in self.UNREAD or is_foreign or tag in self._unread):
            self._unread.append(tag)
        if not is_foreign:
            self.texts += [text for name, text in attributes if name in self.READ and text]

    def handle_endtag(self, tag):
        if tag in self._unread:
            self._unread.remove(tag)

    def handle_data(self, data):
        self.texts += [] if self._unread else [data]


def in_html(html: str, names: Iterable[str] = ()) -> list[str]:
    """A page's bare English, but for code, `names` and what is marked `translate="no"`."""
    page = _Page()
    page.feed(html)
    known = "|".join(map(re.escape, sorted({*names, *NO_WORDS}, key=len, reverse=True)))
    without_names = partial(re.compile(rf"(?<![^\W\d])(?:{known})(?!\w)").sub, "")
    return [" ".join(text.split()) for text in page.texts if bare_words(without_names(text))]


def _texts(part, keys=None, wanted=False) -> Iterator[str]:
    if isinstance(part, dict):
        for key, each in part.items():
            if key not in {"arguments", "markers"} and not (key == "group" and "emblem" in part):
                yield from _texts(each, keys, keys is None or key in keys)
    elif isinstance(part, list | tuple):
        for each in part:
            yield from _texts(each, keys, wanted)
    elif isinstance(part, str) and wanted:
        yield part


def _untranslated(match: Match, armies: Iterable[Army]) -> re.Pattern[str]:
    """What players typed, in their files and their reminders, and the models of weapons."""
    typed = [tomllib.loads(army.source.content.decode()) for army in armies]
    found = {text for text in _texts(typed) if text[:1].isupper()}
    found |= {*_texts(typed, {"keywords"})}
    found |= {str(each.text) for each in match.books.reminders if each.step is None}
    for table, rows in match.rulebook.house(match.state.house).rows.items():
        for id, row in rows.items():
            found |= {*row.also} if id in stock_house().rows[table] else {row.label, *row.also}
    own = sorted((text for text in found if pseudo().say(text) == text), key=len, reverse=True)
    return re.compile(rf"(?i)(?<!\w)(?:{'|'.join(map(re.escape, [*own, *NO_WORDS]))})(?!\w)")


def _shown(match: Match) -> Iterator[object]:
    view = views.SeatView(match, "umpire", suggest=False)
    yield dict(view)
    if board := view["board"]:  # these are said as they are drawn
        yield [{"label": each["name"]} for each in (*board["zones"], *board["tokens"])]
    yield [views.SeatView(match, side)["claims"] for side in match.state.names]
    for card in views.cards_for(match, "umpire"):
        yield [{"label": each["label"]} for each in views.markers_of(card)]
    for question in match.pending.values():
        if stakes := getattr(question, "stakes", None):
            yield {"odds": prospects(stakes).lines}
        offered = [each.id for each in question.options if each.previewed]
        for tried in [*offered[-2:], {}]:
            try:
                yield as_document(question.preview(tried))
            except UmpireError as error:
                yield {"text": error.words}


def bare_english(match: Match, moves: Iterable[object], armies: Iterable[Army] = ()) -> list[str]:
    """Each text with bare English in it. What is in brackets is a message's, and is in order."""
    texts = set()
    for _move in chain(moves, [None]):
        with speaking(pseudo()):
            texts |= {*_texts(views.in_words([*_shown(match)]), WORDED)}
    own, found = _untranslated(match, armies), {}
    for text in sorted(texts):
        if left := bare_words(own.sub("", _OURS.sub(" ", text))):
            found.setdefault(tuple(left), text)
    return list(found.values())


def in_seeded_game(asked) -> list[str]:
    match = autoplay.set_up(asked, SEED)[1]
    return bare_english(match, autoplay.moves(match), asked.armies.values())


if __name__ == "__main__":
    for name, asked in plans().items():
        if any(wanted in name for wanted in sys.argv[1:] or [""]):
            print(f"# {name}", *in_seeded_game(asked), sep="\n")
