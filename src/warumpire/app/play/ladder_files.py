"""A ladder's file: two forces, and battles whose results pick the next. See docs/campaigns.md."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.errors import Faults, UmpireError, about, fault_at
from warumpire.files import read_toml
from warumpire.messages import Words, _
from warumpire.plugins.installed import GAMES
from warumpire.rulings import ListOf, Text, Whole, fact
from warumpire.rulings.changes import check_format
from warumpire.rulings.facts import read_plain
from warumpire.rulings.kinds import ANYTHING
from warumpire.scenario import Scenario, entries_in
from warumpire.scenario.objectives import ID
from warumpire.store.campaigns import CampaignTerms
from warumpire.words import known_word, misread, quote

LADDER_FORMAT = 1
MOST_RUNGS = 30
_STORY = Text(2000)


@dataclass(frozen=True, kw_only=True)
class LadderHeading:
    game: str = fact(Text(), "Its game")
    title: str = fact(Text(), "Its title")
    briefing: str = fact(_STORY, "What it is about", "")


@dataclass(frozen=True, kw_only=True)
class LadderSide:
    force: object = fact(ANYTHING, "A sample's name, or the text of a force file")
    names: tuple[str, ...] = fact(ListOf(Text(60), most=50), "For its leaders and heroes", ())


@dataclass(frozen=True, kw_only=True)
class RungEntry:
    id: str = fact(ID, "What other battles call it")
    scenario: object = fact(ANYTHING, "A scenario's id, or the text of its file")
    side: str = fact(Text(), "The scenario's side that the first force takes")
    briefing: str = fact(_STORY, "How it came to this", "")
    worth: int = fact(Whole(0, 99), "Campaign points for its winner", 1)
    won: str = fact(ID, "The next battle if the first force wins", "")
    lost: str = fact(ID, "If it loses", "")
    drawn: str = fact(ID, "If neither wins", "")


class RungSupport(NamedTuple):
    """What a force has for one battle."""

    points: object = None
    brings: Sequence[Mapping[str, object]] = ()


class Rung(NamedTuple):
    entry: RungEntry
    scenario: Scenario
    sides: tuple[str, str]
    """Those that the first force and the second take."""
    supports: tuple[RungSupport, RungSupport]

    @property
    def leads_to(self) -> dict[str, str]:
        """By the first force's result. The campaign ends where there is none."""
        entry = self.entry
        return {"won": entry.won, "lost": entry.lost, "drawn": entry.drawn or entry.lost}


class CampaignLadder(NamedTuple):
    text: str
    game: str
    title: str
    briefing: str
    terms: CampaignTerms
    sides: list[LadderSide]
    rungs: dict[str, Rung]
    """It begins with the first."""


@cache
def all_ladders() -> dict[str, CampaignLadder]:
    """Those in the games' `data/campaigns` folders."""
    return {
        f"{game.id}/{path.stem}": read_ladder(path.read_text(encoding="utf-8"))
        for game in GAMES.values()
        for path in sorted((game.data / "campaigns").glob("*.toml"))
    }


@lru_cache(16)
def read_ladder(text: str) -> CampaignLadder:
    document, faults = read_toml(text), Faults()
    with about("format"):
        check_format(document.pop("format", LADDER_FORMAT), LADDER_FORMAT)
    sides, battles = (entries_in(name, document.pop(name, [])) for name in ("side", "battle"))
    if len(sides) != 2 or not 0 < len(battles) <= MOST_RUNGS:
        fault = _("a ladder has 2 of [[side]], and from 1 to {n} of [[battle]].", n=MOST_RUNGS)
        raise UmpireError(fault)
    with about("terms"):
        terms = read_plain(CampaignTerms, _table(document.pop("terms", {})))
    heading = read_plain(LadderHeading, document)
    with about("game"):
        game = known_word(heading.game, GAMES, _("a game"))
    forces, rungs = [], []
    for number, side in enumerate(sides, 1):
        with faults.noting(_("side {n}", n=number)):
            forces.append(read_plain(LadderSide, side))
    for number, battle in enumerate(battles, 1):
        with faults.noting(_("battle {id}", id=number)):
            rungs.append(_rung(battle, game))
    faults.raise_any()
    for loose_end in _loose_ends(rungs):
        faults.add(loose_end)
    faults.raise_any()
    by_id = {rung.entry.id: rung for rung in rungs}
    return CampaignLadder(text, game, heading.title, heading.briefing, terms, forces, by_id)


def _table(raw: object) -> dict[str, Any]:
    if not isinstance(raw, Mapping):
        raise misread(raw, _("{typed} is not a table of keys and values."))
    return dict(raw)


def _rung(written: dict[str, Any], game: str) -> Rung:
    first, second = (_support(written, key) for key in ("first", "second"))
    entry = read_plain(RungEntry, written)
    scenario = find_scenario(entry.scenario)
    if scenario.game != game:
        fault = _("{id} is for another game.", id=quote(scenario.id))
        raise UmpireError(fault_at("scenario", fault))
    with about("side"):
        ours = known_word(entry.side, scenario.sides, _("a side of this scenario"))
    [theirs] = scenario.sides.keys() - {ours}
    return Rung(entry, scenario, (ours, theirs), (first, second))


def _support(written: dict[str, Any], key: str) -> RungSupport:
    with about(key):
        table = _table(written.pop(key, {}))
        given = {
            known_word(name, RungSupport._fields, _("known here")): table[name] for name in table
        }
        return RungSupport(given.get("points"), entries_in("brings", given.get("brings", [])))


def _loose_ends(rungs: list[Rung]) -> Iterator[Words]:
    ids = Counter(rung.entry.id for rung in rungs)
    for id in (each for each in ids if ids[each] > 1):
        yield fault_at("id", _("{id} is used twice.", id=quote(id)))
    for number, rung in enumerate(rungs, 1):
        for id in sorted(set(rung.leads_to.values()) - {"", *ids}):
            fault = _("it leads to {id}, which is no battle's id.", id=quote(id))
            yield fault_at(_("battle {id}", id=number), fault)
