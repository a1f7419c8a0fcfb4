"""Feed spoilt files to our readers. Each must be read or refused with an UmpireError, and quickly.

    uv run python -m scripts.fuzz [--inputs 1000] [--from-seed 0] [--keep FOLDER] [READER ...]

A reader's name and a seed always give the same file, so `--from-seed N --inputs 1` repeats a fault.
A file that is accepted is then put to use, as a value that is wrongly let in fails only later.
One input is reported for each place that fails. It needs a system with `signal.setitimer`.
"""

import csv
import gzip
import json
import signal
import time
import tomllib
import traceback
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple
from warnings import simplefilter

import tomli_w

from scripts import mutations
from scripts.mutations import Donors
from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.house.template import starter
from warumpire.app.own_rules import keeping
from warumpire.app.play import autoplay, ladders, starting
from warumpire.app.play.games import Club
from warumpire.app.play.ladder_files import all_ladders, read_ladder
from warumpire.app.play.saves import open_export, read_export, replay_document
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import in_force, open_house, stock_house
from warumpire.app.scenarios.catalogue import (
    all_scenarios,
    find_scenario,
    is_playable_on_screen,
)
from warumpire.app.scenarios.maps import map_picture, map_warnings
from warumpire.dice import random_faces
from warumpire.engine.match import views
from warumpire.engine.seats import OTHER_SEATS
from warumpire.errors import UmpireError
from warumpire.files import MOST_GAME_BYTES, Source
from warumpire.plugins.installed import GAMES
from warumpire.render.charts import charts_of
from warumpire.store.database import Database
from warumpire.store.exports import packed

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples" / "format-1"
MOST_SECONDS = 5
"""Of the processor's time, for one file."""


def first_scenarios() -> list[str]:
    return [next(id for id in all_scenarios() if id.startswith(f"{game}/")) for game in GAMES]


def use_force(source: Source) -> None:
    named = {"game": "dmz" if b"option" in source.content else "raid"}
    heading = {} if source.name.endswith(".toml") else named | {"points": 100}
    heading |= {"platoon": "usmc"} if heading.get("game") == "dmz" else {}
    game = desk.check(source, heading, stock_house()).game
    scenario = all_scenarios()[next(id for id in first_scenarios() if id.startswith(game))]
    armies = dict.fromkeys(scenario.sides, starting.Army(source, heading))
    starting.begin(starting.GamePlan(scenario, stock_house(), armies, anyway=True), random_faces(0))


def use_post(source: Source) -> None:
    army = ArmyList.read(source, {}, stock_house())
    army.toml()
    if army.report:
        try:
            again = ArmyList.read(Source.of_text(source.name, army.post()), {}, stock_house())
        except UmpireError as error:
            raise AssertionError(f"What was accepted does not read back: {error}") from None
        assert again.toml() == army.toml()
    desk.check(source, {}, stock_house())


def use_house(source: Source) -> None:
    house = open_house(source)
    try:
        written = open_house(Source.of_text(source.name, starter(house)))
        kept = starting.house_of({k: v for game in GAMES for k, v in house.whole(game).items()})
    except UmpireError as error:
        raise AssertionError(f"What was accepted does not read back: {error}") from None
    for again in (written, kept):
        assert all(again.peek(key) == value.value for key, value in house.values.items())
    for rule in in_force(house).rules.values():
        rule.under(house)
    for ruling in in_force(house).rulings.values():
        with suppress(UmpireError):
            desk.resolve(ruling, ruling.example, house, seed=0)
    for id in first_scenarios():
        starting.begin(starting.GamePlan(all_scenarios()[id], house, anyway=True), random_faces(0))


def use_own_rules(source: Source) -> None:
    """As they are imported, shared, changed in the form, and weighed."""
    house = keeping.with_rules(stock_house(), keeping.rules_in(source))
    use_house(source)
    for rule in keeping.own_rules(house).values():
        book, written = keeping.book_of(rule.game), keeping.document_of(rule)
        try:
            shared = keeping.rules_in(Source.of_text(source.name, keeping.as_file(rule)))
            odds = desk.odds(book.ruling(rule), book.ruling(rule).example, house)
        except UmpireError as error:
            raise AssertionError(f"What was accepted cannot be used: {error}") from None
        assert shared == {rule.id: written}
        assert odds.exact
        charts_of(odds)


def use_scenario(source: Source) -> None:
    scenario = find_scenario(source)
    map_warnings(scenario, stock_house())
    map_picture(scenario, stock_house())
    for on_screen in {False, is_playable_on_screen(scenario)}:
        plan = starting.GamePlan(scenario, stock_house(), anyway=True, on_screen=on_screen)
        _, match = starting.begin(plan, random_faces(0))
        views.view(match, next(iter(scenario.sides)), suggest=False)


def use_ladder(source: Source) -> None:
    with TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        club = Club(database, random_faces(0))
        id = ladders.found(club, read_ladder(source.text()), stock_house())
        ladders.fight_next(club, id, stock_house(), "table", None, quick=False)


def use_game(source: Source) -> None:
    json.dumps(replay_document(read_export(source)[0]))
    saved, match = open_export(source, random_faces(0))
    for seat in (*match.state.names, *OTHER_SEATS) if match else ():
        json.dumps(views.view(match, seat, suggest=False), allow_nan=False)
    packed(saved)


def forces() -> list[bytes]:
    return [path.read_bytes() for game in GAMES.values() for path in game.sample_forces().values()]


def posts() -> list[bytes]:
    """As players write them, and as we do."""
    theirs = [path.read_bytes() for path in sorted(SAMPLES.with_name("posts").glob("*.txt"))]
    ours = [ArmyList.read(Source("a.toml", each), {}, stock_house()).post() for each in forces()]
    return theirs * 2 + [post.encode() for post in ours]


def sheets(suffix: str) -> Callable[[], list[bytes]]:
    """Ours, and those that players keep."""
    paths = [*SAMPLES.glob(f"*.{suffix}"), *SAMPLES.with_name("inputs").glob(f"*.{suffix}")]
    return lambda: [path.read_bytes() for path in sorted(paths) if "1252" not in path.name]


def houses() -> list[bytes]:
    """The examples, and every stock value, a few to a file."""
    files = [SAMPLES / "house.toml", *sorted(ROOT.glob("examples/*/house.toml"))]
    values = [(key, v.kind.write(v.value)) for key, v in stock_house().values.items()]
    stock = [tomli_w.dumps(dict(values[n : n + 8])).encode() for n in range(0, len(values), 8)]
    return [path.read_bytes() for path in files] * 20 + stock


def own_rules() -> list[bytes]:
    return [path.read_bytes() for path in sorted(ROOT.glob("examples/*.toml"))]


def games() -> list[bytes]:
    """Each game, near its start and well into it, on screen and off."""
    found = [gzip.decompress((SAMPLES / "pioneers.warumpire").read_bytes())]
    for id in first_scenarios():
        plan = autoplay.between(all_scenarios()[id], stock_house(), ["random"] * 2)
        for on_screen in sorted({False, plan.on_screen}):
            saved, match = autoplay.set_up(replace(plan, on_screen=on_screen), 1)
            for decisions in (3, 37):
                list(islice(autoplay.moves(match), decisions))
                found.append(gzip.decompress(packed(saved)))
    return found


def scenarios() -> list[bytes]:
    return [scenario.text.encode() for scenario in all_scenarios().values()]


def ladder_files() -> list[bytes]:
    return [ladder.text.encode() for ladder in all_ladders().values()]


class Reader(NamedTuple):
    file_name: str
    good_files: Callable[[], list[bytes]]
    spoil: Callable[[bytes, Donors, Random], bytes]
    use: Callable[[Source], None]


READERS = {
    "force-toml": Reader("force.toml", forces, mutations.spoil_toml, use_force),
    "force-csv": Reader("force.csv", sheets("csv"), mutations.spoil_csv, use_force),
    "force-xlsx": Reader("force.xlsx", sheets("xlsx"), mutations.spoil_workbook, use_force),
    "force-text": Reader("force.txt", posts, mutations.spoil_post, use_post),
    "house": Reader("house.toml", houses, mutations.spoil_toml, use_house),
    "own-rule": Reader("rule.toml", own_rules, mutations.spoil_toml, use_own_rules),
    "scenario": Reader("scenario.toml", scenarios, mutations.spoil_toml, use_scenario),
    "ladder": Reader("ladder.toml", ladder_files, mutations.spoil_toml, use_ladder),
    "game": Reader("game.warumpire", games, mutations.spoil_game, use_game),
}
_PARSERS = {
    ".toml": tomllib.loads,
    ".csv": lambda text: list(csv.reader(text.splitlines())),
    ".warumpire": lambda text: (game := json.loads(text)) | {"log": game["log"][-20:]},
}


@cache
def _corpus(name: str) -> tuple[list[bytes], Donors]:
    files, parse = READERS[name].good_files(), _PARSERS.get(Path(READERS[name].file_name).suffix)
    trees = [parse(file.decode()) for file in dict.fromkeys(files)] if parse else []
    return files, mutations.donors_in(trees)


def good_files(name: str) -> list[bytes]:
    return _corpus(name)[0]


def spoilt(name: str, seed: int) -> bytes:
    (files, donors), random = _corpus(name), Random(f"{name}/{seed}")
    return READERS[name].spoil(random.choice(files), donors, random)


def is_accepted(name: str, content: bytes) -> bool:
    reader = READERS[name]
    try:
        reader.use(Source(reader.file_name, content, most=MOST_GAME_BYTES))
    except UmpireError as refusal:
        str(refusal).encode()  # or no page could show it
        return False
    return True


class TooSlow(BaseException):
    """No `except Exception` may swallow it."""


@contextmanager
def _time_limit() -> Iterator[None]:
    def ring(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def fuzz(name: str, seeds: range, keep: Path | None) -> int:
    """Gives the number of faults."""
    outcomes, places, slowest = Counter[str](), set(), (0.0, 0)
    for seed in seeds:
        content = spoilt(name, seed)
        began = time.process_time()
        try:
            with _time_limit():
                outcomes["accepted" if is_accepted(name, content) else "refused"] += 1
        except (Exception, TooSlow) as error:
            outcomes["faults"] += 1
            frames = traceback.extract_tb(error.__traceback__)
            ours = [frame for frame in frames if "warumpire" in Path(frame.filename).parts]
            if (place := (type(error), *tuple((ours or frames)[-1])[:2])) not in places:
                places.add(place)
                print(f"{name}, seed {seed}\n{traceback.format_exc(limit=-4)}", flush=True)
                if keep:
                    (keep / f"{seed}-{READERS[name].file_name}").write_bytes(content)
        slowest = max(slowest, (time.process_time() - began, seed))
    print(f"{name}: {dict(outcomes)}; slowest {slowest[0]:.2f} s, seed {slowest[1]}", flush=True)
    return outcomes["faults"]


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("readers", nargs="*", default=list(READERS), help=", ".join(READERS))
    parser.add_argument("--inputs", type=int, default=1000, help="for each reader")
    parser.add_argument("--from-seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the files that fail")
    given = parser.parse_args()
    simplefilter("error")
    seeds = range(given.from_seed, given.from_seed + given.inputs)
    raise SystemExit(bool(sum(fuzz(name, seeds, given.keep) for name in given.readers)))


if __name__ == "__main__":
    main()
