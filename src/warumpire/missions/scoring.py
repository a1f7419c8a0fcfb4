"""Whether an objective has ended the game, and what the objectives are worth at the end."""

from collections import Counter
from collections.abc import Container, Sequence
from statistics import fmean
from typing import Any

from warumpire.engine import Play
from warumpire.messages import _
from warumpire.missions.ground import MissionGround, ground_of
from warumpire.missions.objectives import Objectives, Progress
from warumpire.rulings import HOUSE
from warumpire.scenario.objectives import HOLD, SURVIVE, Objective


def progress(
    objectives: Objectives[Any], ground: MissionGround, side: str, objective: Objective
) -> Progress:
    """To hold an area takes one more figure there than the enemy has."""
    if objective.kind != HOLD:
        return objectives.progress(side, objective)
    area = objectives.area_of(objective)
    ours, theirs = (
        ground.figures_in(each, area, objective) if area else 0
        for each in (side, objectives.game.enemy(side))
    )
    return Progress(ours, theirs + 1)


def is_decided(objectives: Objectives[Any]) -> bool:
    """Whether an objective that ends the game is done. The books alone say so."""
    return any(
        objectives.progress(side, objective).is_enough
        for objective in objectives
        if objective.ends and not objective.is_judged_at_the_end
        for side in filter(objective.is_open_to, objectives.game.names)
    )


def headway(objectives: Objectives[Any], side: str, begun: Container[str] = ()) -> float:
    """The share of a side's objectives that the books show as done.

    A target counts for half if the side is carrying it, or it is among those `begun`. An
    objective that does not end the game counts for a third.
    """
    shares = []
    for objective in objectives:
        if objective.is_open_to(side) and objective.kind not in {HOLD, SURVIVE}:
            done, needed = objectives.progress(side, objective)
            bearers = filter(None, map(objectives.bearer, objective.targets))
            halves = sum(unit.side == side for unit in bearers) * bool(
                objective.area and objective.ends
            )
            halves += sum(id in begun for id in objective.targets)
            share = min((done + halves / 2) / max(needed, 1), 1)
            shares.append(share if objective.ends else share / 3)
    return fmean(shares or [0])


def points(play: Play, objectives: Objectives[Any], sides: Sequence[str]) -> Counter[str]:
    """Each side's, told in this order. Nobody gains by destroying an objective's area."""
    game, ground, won = objectives.game, ground_of(play, objectives), Counter[str]()
    for objective in objectives:
        for side in filter(objective.is_open_to, sides):
            if progress(objectives, ground, side, objective).is_enough:
                won[side] += objectives.worth(objective)
                text = _("{side}: {aim}. Done.")
            elif objectives.is_void(objective):
                text = _("{side}: {aim}. The place is destroyed, so nobody scores.")
            else:
                won[game.enemy(side)] += objective.otherwise
                text = _("{side}: {aim}. Not done.")
            told = text.given(side=game.names[side], aim=objective.text)
            play.say(objectives.rule, HOUSE.says(told), side)
    return won
