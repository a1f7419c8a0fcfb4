"""The umpire's three services: rulings, odds and force checks."""

from collections.abc import Mapping
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from warumpire.app.rules.catalogue import FORMS, game_of, rule_by_id
from warumpire.dice import (
    DiceNeeded,
    Distribution,
    LoggedDice,
    Thrower,
    TypedFaces,
    distribution,
    random_faces,
    read_faces,
)
from warumpire.errors import UmpireError, about
from warumpire.files import Source
from warumpire.forces import Audit, Problem, Report
from warumpire.forces.reading import Force, read_force
from warumpire.languages import say
from warumpire.messages import Words, _
from warumpire.numerals import as_number
from warumpire.plugins.installed import GAMES
from warumpire.rulings import Declaration, Whole
from warumpire.rulings.answers import Odds, Ruling, Step
from warumpire.rulings.facts import facts_of, read_record, values_of
from warumpire.rulings.house import House
from warumpire.rulings.origins import Origin, Value, origin_of
from warumpire.rulings.settings import Reader

AnyRuling = Declaration[Any, Any, Any]
Given = Mapping[str, object]

MOST_OUTCOMES_CACHED = 100_000
SEED = Whole(-(2**64), 2**64)


class Unfinished(DiceNeeded):
    """A ruling that ran out of typed dice, with its steps so far."""

    def __init__(self, needed: DiceNeeded, steps: tuple[Step, ...]) -> None:
        super().__init__(needed.handful, needed.given)
        self.steps = steps


def resolve(
    ruling: AnyRuling,
    given: Given,
    house: House,
    dice: object = None,
    seed: object = None,
    ask: Thrower | None = None,
) -> Ruling:
    """Rule on a situation. `ask` supplies the dice that follow any typed ones."""
    reader = Reader(house)
    situation = read_record(ruling.situation, given, reader)
    if seed is not None and (dice is not None or ask):
        raise UmpireError(_("seed: give a seed or your own dice, and not both."))
    if dice is None and not ask:
        with about("seed"):
            ask = random_faces(None if seed is None else SEED.read(seed))
    faces = TypedFaces(read_faces(() if dice is None else dice), then=ask)
    logged = LoggedDice(faces)
    try:
        outcome = ruling(logged, situation, game_of(ruling.id).settings(reader))
    except DiceNeeded as needed:
        raise Unfinished(needed, _steps(logged, reader)) from None
    faces.check_all_used()
    return Ruling(
        *_about(ruling, situation, house, reader.unofficial()), outcome, _steps(logged, reader)
    )


def _steps(dice: LoggedDice, reader: Reader) -> tuple[Step, ...]:
    return tuple(
        Step(rule, _origin(rule, text, reader), say(text), faces, sides, duds)
        for rule, text, faces, sides, duds in dice.log
    )


def _origin(rule: str, text: Words, reader: Reader) -> Origin:
    return origin_of(text, rule, rule_by_id(rule, reader.book).origin, reader.unofficial())


def odds(ruling: AnyRuling, given: Given, house: House) -> Odds:
    reader = Reader(house)
    situation = read_record(ruling.situation, given, reader)
    outcomes, used = _outcomes(ruling, situation, house)
    return Odds(
        *_about(ruling, situation, house, reader.unofficial() + used),
        ruling.outcome,
        ruling.headline,
        outcomes,
    )


@cached(
    LRUCache(MOST_OUTCOMES_CACHED, getsizeof=lambda known: 100 + len(known[0].weights)), lock=Lock()
)
def _outcomes(
    ruling: AnyRuling, situation: Any, house: House
) -> tuple[Distribution[Any], tuple[Value, ...]]:
    reader = Reader(house)
    outcomes = distribution(ruling.apply, situation, game_of(ruling.id).settings(reader))
    return outcomes, reader.unofficial()


def _about(
    ruling: AnyRuling, situation: Any, house: House, used: tuple[Value, ...]
) -> tuple[str, str, Origin, dict[str, Any], tuple[Value, ...], tuple[str, ...]]:
    """The fields that a ruling and its odds share."""
    kinds = {fact.name: fact.kind for fact in facts_of(ruling.situation, house)}
    facts = {
        n: None if value is None else kinds[n].write(value) for n, value in values_of(situation)
    }
    rule = rule_by_id(ruling.id, house)
    return (
        rule.id,
        say(rule.title),
        rule.origin,
        facts,
        _said(used),
        tuple(map(say, house.warnings)),
    )


def _said(values: tuple[Value, ...]) -> tuple[Value, ...]:
    """Once each, with a label that is plain text."""
    return tuple({each.key: each._replace(label=say(each.label)) for each in values}.values())


def check(source: Source, given: Given, house: House) -> Report:
    """Every fault of a force. `given` stands in for what the file's heading would say."""
    reader = Reader(house)
    force = read_force(source, given, FORMS, reader)
    with about(source.name):
        return report_on(force, reader, (*house.warnings, *source.warnings))


def _audited(force: Force, reader: Reader) -> tuple[Audit, tuple[Problem, ...]]:
    game, audit = GAMES[force.game], Audit()
    game.audit(audit, force, game.settings(reader))
    faults = dict.fromkeys((rule, say(message), say(fix)) for rule, message, fix in audit.faults)
    return audit, tuple(
        Problem(rule, message, fix, _origin(rule, message, reader)) for rule, message, fix in faults
    )


def problems_of(force: Force, reader: Reader) -> tuple[Problem, ...]:
    """Without putting its prices into words, as every playout asks this."""
    return _audited(force, reader)[1]


def report_on(force: Force, reader: Reader, warnings: tuple[Words, ...] = ()) -> Report:
    audit, problems = _audited(force, reader)
    limit = force.heading.points
    return Report(
        name=force.name,
        game=GAMES[force.game].id,
        points=as_number(audit.spent),
        limit=None if limit is None else as_number(limit),
        lines=tuple(priced.line for priced in audit.lines),
        problems=problems,
        warnings=tuple(map(say, (*warnings, *audit.warnings))),
        house_values=_said(reader.unofficial()),
    )
