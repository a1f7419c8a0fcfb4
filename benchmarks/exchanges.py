"""How often a game changes hands, which by post is how many days it takes.

uv run python -m benchmarks.exchanges [SCENARIO] [GAMES]

The veteran gives every answer that a player is asked for. Before leaving, a player who queues
gives each unit without orders the same list: shoot, charge or attack the nearest, or make for it.
"""

import sys
from collections import Counter
from math import dist
from statistics import mean

from warumpire.app.play import starting
from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.dice import random_faces
from warumpire.engine.match import actions, by_post
from warumpire.engine.match.following import IMPOSSIBLE, whereabouts
from warumpire.engine.match.match import Match
from warumpire.plugins.installed import GAMES

WAYS = {
    "the full sequence": None,
    "by post, with no instructions": (False, False, False),
    "standing reactions alone": (True, False, False),
    "and queued orders, asked about each that is handed back": (True, True, False),
    "and queued orders, going on to the next": (True, True, True),
}


def leave_orders(match: Match, side: str, skips: bool) -> None:
    places, units = whereabouts(match, side), by_post.document(match, side)["units"]
    enemies = [at for id, at in places.items() if all(id != unit["id"] for unit in units)]
    for unit in (each for each in units if enemies and not each["queued"]):
        offered = {each["id"] for each in unit["offered"]}
        foe = min(enemies, key=lambda at: dist(at, unit["at"]))
        far, move = dist(foe, unit["at"]), {"order": "move", "to": list(foe)}
        blow = {"order": "shoot:*" if "shoot:*" in offered else "charge:*"}
        if skips:
            orders = [{"order": "attack:*"}, blow, move, blow]
        elif match.state.units[unit["id"]].foes:
            orders = [{"order": "attack:*"}]
        else:
            orders = [move, move] if far > 40 else [move, blow] if far > 20 else [blow]
        for order in orders:
            actions.act(match, side, {"action": "queue", "unit": unit["id"], **order})


def exchanges(scenario: str, seed: int, way: tuple[bool, bool, bool] | None) -> Counter[int]:
    """By turn, of which 0 is the deployment. The first player to sit down makes none."""
    plan = starting.GamePlan(find_scenario(scenario), stock_house(), on_screen=True)
    setup, match = starting.begin(plan, random_faces(seed))
    sides, (stands, queues, skips) = list(match.state.names), way or (False, False, False)
    advisers = starting.players(setup.game, dict.fromkeys(sides, "veteran"), seed)
    for side in sides if way else ():
        actions.act(match, side, {"action": "post", "agree": True})
    for side in sides if stands else ():
        usual = {r["id"]: r["suggested"] for r in by_post.document(match, side)["reactions"]}
        usual |= {IMPOSSIBLE: "skip"} if IMPOSSIBLE in usual and skips else {}
        actions.act(match, side, {"action": "standing", "reactions": usual})
    counted, present = Counter[int](), next(iter(match.pending.values())).seat
    while match.pending:
        id, question = min(match.pending.items(), key=lambda each: each[1].seat != present)
        if question.seat != present:
            if queues:
                leave_orders(match, present, skips)
            counted[0 if GAMES[setup.game].is_setting_up(match.state) else match.state.turn] += 1
            present = question.seat
        elif queues and match.ruleset.post.selects(question):
            leave_orders(match, present, skips)
            actions.act(match, present, {"action": "carry-out"})
        else:
            decision = advisers[present].answer(match.moment(question), question)
            actions.answer(match, present, id, decision.answer)
    counted.update(dict.fromkeys(range(match.state.turn + 1), 0))
    return counted


def main(scenario: str = "raid/patrol", games: str = "10") -> None:
    has_a_queue = GAMES[find_scenario(scenario).game].ruleset.post.no_more
    for name, way in list(WAYS.items())[: None if has_a_queue else 2]:
        played = [exchanges(scenario, seed, way) for seed in range(int(games))]
        turns = [n for game in played for turn, n in game.items() if turn]
        deployment = mean(game[0] for game in played)
        print(f"{name}: {deployment:.1f} to deploy, {mean(turns):.1f} a turn, at most {max(turns)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
