"""Pioneers alone: the works before a battle that is fought by other rules, and its casualties."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from warumpire.engine import (
    SCORE,
    Card,
    Entrant,
    GameState,
    Marker,
    Play,
    Question,
    RosterUnit,
    Ruleset,
    Sees,
    Stored,
    count,
)
from warumpire.forces.reading import Force
from warumpire.games.pioneers.building import build, given_pioneers, works_cards
from warumpire.games.pioneers.fieldworks import Works
from warumpire.games.pioneers.settings import PioneerRules
from warumpire.messages import _, _n, stock_text
from warumpire.rulings import Whole
from warumpire.scenario import Scenario


@dataclass
class WorksUnit(Stored):
    id: str
    side: str
    entry: str
    """Its id in the force's roster."""
    name: str
    started: int
    figures: int
    pioneer: str | None = None


@dataclass(kw_only=True)
class WorksState(GameState):
    units: list[WorksUnit]
    given: dict[str, str] = field(default_factory=dict)
    """The pioneer level that a side has by agreement."""
    works: list[Works] = field(default_factory=list)
    ready: list[str] = field(default_factory=list)

    def of(self, side: str) -> list[WorksUnit]:
        return [unit for unit in self.units if unit.side == side]


WorksPlay = Play[WorksState, PioneerRules, None]


def roster(force: Force, rules: PioneerRules) -> list[RosterUnit]:
    return [
        RosterUnit(
            f"unit-{n}", unit.name or stock_text("Unit {n}", n=n), unit.figures, unit.figures
        )
        for n, unit in enumerate(force.entries, 1)
    ]


def muster(entrants: Mapping[str, Entrant], rules: PioneerRules, scenario: Scenario) -> WorksState:
    units = [
        WorksUnit(
            f"{side}-{u.id}", side, u.id, u.name, u.figures, u.figures, u.skills.get("pioneers")
        )
        for side, entrant in entrants.items()
        for u in entrant.roster.values()
        if u.figures
    ]
    names = {side: entrant.name for side, entrant in entrants.items()}
    given = {side: level for side, each in entrants.items() for level in each.skills.values()}
    return WorksState(stage="works", names=names, units=units, given=given)


def do_works(play: WorksPlay) -> None:
    game = play.game
    side = next(side for side in game.names if side not in game.ready)
    units = game.of(side)
    if side in game.given and units:
        level = game.given[side]
        picked = given_pioneers(play, side, level, {u.id: u.name for u in units})
        for unit in units:
            unit.pioneer = level if unit.id == picked else None
    for unit in units:
        if unit.pioneer:
            game.works += build(play, side, unit.name, unit.pioneer)
    game.ready.append(side)
    if len(game.ready) == len(game.names):
        play.say("", _("The works are done. Fight the battle by your own rules."))
        game.stage = SCORE


def count_the_cost(play: WorksPlay) -> None:
    game = play.game
    questions = [
        Question(
            side,
            "casualties",
            _("After the battle: how many figures did each unit lose?"),
            fields=[count(unit.entry, unit.name, unit.figures) for unit in game.of(side)],
            kind="measure",
            rule="pioneers.refill",
        )
        for side in game.names
    ]
    for side, (_option, lost) in zip(game.names, play.together(questions), strict=True):
        for unit in game.of(side):
            unit.figures -= lost[unit.entry]
        text = _n("{side} lost {n} figure.", "{side} lost {n} figures.", sum(lost.values()))
        play.act("", text.given(side=game.names[side]), side)
    first = next(iter(game.names))
    winner = play.choose(first, "winner", _("Who won?"), game.names | {"draw": _("Nobody")}, "")
    play.finish("", winner if winner in game.names else None, _("The battle was by other rules."))


_FIGURES = Marker("figures", _("Figures"), Whole(0, 500), _n("{n} figure", "{n} figures"))


def cards(game: WorksState, sees: Sees, rules: PioneerRules) -> Iterator[Card]:
    for side, name in game.names.items():
        yield Card(side, side, name, "", game, standing="side")
    for unit in game.units:
        skill = _("{level} pioneers", level=rules.levels[unit.pioneer].name) if unit.pioneer else ""
        standing = "" if unit.figures else "gone"
        yield Card(unit.id, unit.side, unit.name, skill, unit, [_FIGURES], standing=standing)
    yield from works_cards(game.works, rules)


RULESET = Ruleset(
    state=WorksState,
    settings=PioneerRules,
    muster=muster,
    stages={"works": do_works, SCORE: count_the_cost},
    status=lambda game: _("The works") if game.stage == "works" else _("The battle"),
    cards=cards,
    roster=roster,
    casualties=lambda game, side: {u.entry: max(u.started - u.figures, 0) for u in game.of(side)},
)
