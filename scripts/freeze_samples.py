"""Store games in the present format, as samples that every later release must still read.

    uv run python -m scripts.freeze_samples

Run it when the format changes, and never for one that has been released.
"""

import json
import lzma
import shutil
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.playing import GAMES, US, Players, Stored, plan
from tests.stories import campaign_story, story, written
from warumpire.app.play import ladders, transfers
from warumpire.app.play.games import Club
from warumpire.app.play.ladder_files import all_ladders
from warumpire.app.rules.catalogue import stock_house
from warumpire.dice import random_faces
from warumpire.store.database import FILE_NAME, Database
from warumpire.store.saved_game import game_format

FOLDER = Path(__file__).parents[1] / "tests" / "samples" / f"format-{game_format()}" / "games"
KINDS = {
    "dmz-table": "dmz, with every support",
    "dmz-screen": "dmz on screen, with a patrol phase and every support",
    "raid-table": "raid, with titles and a player's clan",
    "raid-screen": "raid on screen",
    "pioneers": "pioneers",
}


def games(club: Club) -> dict[str, str]:
    ids = {}
    for name, kind in KINDS.items():
        for ending in ("under-way", "over"):
            table, players = Stored(club, club.start(plan(**GAMES[kind])).id), Players(3, 0.2)
            list(islice(players.play(table), 3 if name == "pioneers" else 70))
            if ending == "over":
                table.act("umpire", "stop")
                Players(3).finish(table)
            ids[f"{name}-{ending}"] = table.id
    return ids


def by_post(club: Club) -> str:
    """With orders that were given, handed back and left waiting."""
    id = club.start(replace(plan(**GAMES["raid on screen"]), quick=True)).id
    for side in club.games.sides(id):
        club.act(id, side, {"action": "post", "agree": True})
    for side in club.games.sides(id):
        club.act(id, side, {"action": "say", "text": f"Good luck from {side}."})
        club.act(id, side, {"action": "standing", "reactions": {"initiative": "first"}})
        for order in ("shelter", "attack:*"):
            club.act(id, side, {"action": "queue", "unit": f"{side}-unit-1", "order": order})
        move = {"action": "queue", "unit": f"{side}-unit-2", "order": "move", "to": [45, 45]}
        club.act(id, side, move)
    club.act(id, *club.games.awaited(id), {"action": "carry-out"})
    return id


def campaign(club: Club) -> tuple[str, str]:
    """With its one battle."""
    id = ladders.found(club, all_ladders()["dmz/the-valley"], stock_house())
    started = ladders.fight_next(club, id, stock_house(), "table", None, quick=False)
    table = Stored(club, started.id)
    table.correct(f"{US}-squad-2a", men=1)
    table.correct(f"{US}-senior-1", place="destroyed")
    table.act(US, "concede")
    with club.rosters.changing_force(id) as books:
        books.refill("senior-1", "squad-1-leader")
        books.refill("squad-2", "squad-1")
        books.appoint("squad-2", "pioneers", "veteran")
        books.rename({"squad-2-leader": "Corporal Ames"})
        books.set_figures({"squad-3": 6})
    return id, table.id


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    FOLDER.mkdir(parents=True)
    with TemporaryDirectory() as folder:
        with closing(Database(Path(folder))) as database:
            club = Club(database, random_faces(1))
            roster, battle = campaign(club)
            ids = games(club) | {"campaign-battle": battle, "raid-by-post": by_post(club)}
            for name, id in ids.items():
                (FOLDER / f"{name}.warumpire").write_bytes(transfers.export(club, id, True))
                (FOLDER / f"{name}.txt").write_text(written(story(club, id)), encoding="utf-8")
            told = written(campaign_story(club.rosters.find(roster)))
            (FOLDER / "campaign.txt").write_text(told, encoding="utf-8")
            (FOLDER / "campaign.json.gz").write_bytes(club.rosters.export(roster))
            (FOLDER / "ids.json").write_text(json.dumps(ids, indent=1) + "\n")
        packed = lzma.compress(Path(folder, FILE_NAME).read_bytes())
    (FOLDER / f"{FILE_NAME}.xz").write_bytes(packed)


if __name__ == "__main__":
    main()
