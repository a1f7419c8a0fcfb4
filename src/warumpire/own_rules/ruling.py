"""The one ruling that every own rule is played by, and that its odds come from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import make_dataclass
from functools import cache, partial
from typing import Annotated, Any, NamedTuple, cast

from warumpire.dice import Dice, DiceSum, DieTable
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, capital, joined, terms
from warumpire.own_rules import prose
from warumpire.own_rules.model import HITS, Adjustment, Effects, OwnRoll, OwnRule, TableLine
from warumpire.own_rules.records import RecordPart
from warumpire.own_rules.vocabulary import Vocabulary
from warumpire.rulings import YES_NO, Declaration, Distance, Named, Settings, fact
from warumpire.rulings.settings import REQUIRED

RANGE, TEXT = "range", "text"
(NOTHING,) = terms("no effect")
MOST_OF_AN_OUTCOME = 99

Found = tuple[tuple[TableLine, int], ...]
"""The lines of a table that came up, and how often each did."""


def own_ruling(dice: Dice, target: Any, rules: Settings, rule: OwnRule, words: Vocabulary) -> Any:
    if rule.range and rule.band_limits and target.range > rule.range:
        text = _("range: {far} is beyond its longest, {limit}.")
        raise UmpireError(text.given(far=target.range, limit=rule.range))
    effects, texts = Counter[str](), list[str]()
    for roll in rule.rolls:
        dice.hand_to(roll.by)
        number, add = _modified(dice, roll, target, rule, words)
        found = dice.follow(_throw, roll, number, add, rule.id, words) if number else ()
        for line, times in found:
            dice.note(rule.id, prose.line_told(line, words))
            effects.update({id: amount * times for id, amount in line.effects})
            texts.append(line.text)
        if any(line.stop for line, _times in found):
            break
    if hits := effects.pop(HITS, 0):
        dice.hand_to("")
        protection = (part := words.protection(rule)) and getattr(target, part.attribute)
        effects.update(dict(dice.follow(words.strike, hits, rule, protection, rules)))
    return _outcome(rule, words, effects, " ".join(dict.fromkeys(filter(None, texts))))


def _modified(
    dice: Dice, roll: OwnRoll, target: Any, rule: OwnRule, words: Vocabulary
) -> tuple[int, int]:
    """How many dice are thrown, and what is added. Of the bands, only the furthest counts."""
    met: list[Adjustment] = [
        m for m in roll.modifiers if getattr(target, m.condition.replace("-", "_"))
    ]
    met += sorted(band for band in roll.bands if target.range > band.beyond)[-1:]
    for each in met:
        dice.note(rule.id, prose.modifier_told(each, words))
    number = roll.dice.number + sum(each.dice for each in met)
    return max(number, 0), sum(each.add for each in met)


def _throw(dice: Dice, roll: OwnRoll, number: int, add: int, rule: str, words: Vocabulary) -> Found:
    purpose: Words = roll.purpose or _("for the result")
    purpose = _("{purpose}, at {n:+}", purpose=purpose, n=add) if add else purpose
    if roll.is_added_up:
        thrown = DiceSum(number, roll.dice.sides)
        line = roll.line_for(dice.total(thrown, rule, purpose) + add, thrown)
        return ((line, 1),) if line else ()
    called, die = _names(roll, words), DiceSum(1, roll.dice.sides)
    names = {line: str(name) for line, name in called.items()}
    lines = [roll.line_for(face + add, die) for face in range(1, die.sides + 1)]
    faces = tuple(names[line] if line else NOTHING for line in lines)
    table = DieTable(rule, purpose, faces, NOTHING, {names[line]: called[line] for line in names})
    tally = dice.tally(number, table)
    return tuple((line, n) for line in roll.results if line in lines and (n := tally[names[line]]))


def _names(roll: OwnRoll, words: Vocabulary) -> dict[TableLine, Words]:
    """What a face is called: its effects, where those tell it from the other lines."""
    told = [joined(prose.effects_told(line.effects, words), ", ") for line in roll.results]
    return {
        line: name if name and told.count(name) == 1 else _("result {n}", n=n)
        for n, (line, name) in enumerate(zip(roll.results, told, strict=True), 1)
    }


def _outcome(rule: OwnRule, words: Vocabulary, effects: Counter[str], text: str) -> Any:
    def value(id: str) -> object:
        if id == TEXT:
            return text.rstrip(".") or None
        return (
            bool(effects[id]) if words.effects[id].is_flag else min(effects[id], MOST_OF_AN_OUTCOME)
        )

    fields = outcome_fields(rule, words)
    return _outcome_type(words, fields)(*map(value, fields))


def outcome_fields(rule: OwnRule, words: Vocabulary) -> tuple[str, ...]:
    given = rule.effects.union(words.hits_give if HITS in rule.effects else ()) - {HITS}
    has_text = not given or any(line.text for line in rule.lines)
    return (*(id for id in words.effects if id in given), *[TEXT] * has_text)


@cache
def _outcome_type(words: Vocabulary, fields: tuple[str, ...]) -> type[Any]:
    text = Named(_("Result"), none=_("nothing more"), names=True, quiet=len(fields) > 1)
    measures = {id: text if id == TEXT else words.effects[id].measure for id in fields}
    typed = [(id, Annotated[Any, measure]) for id, measure in measures.items()]
    return cast("type[Any]", cast(Any, NamedTuple)("OwnOutcome", typed))


def effects_in(outcome: Any) -> Effects:
    return tuple((id, n) for id, n in outcome._asdict().items() if n and id != TEXT)


def facts_needed(rule: OwnRule, words: Vocabulary) -> Iterator[RecordPart]:
    """About the target. No more is asked than the dice depend on."""
    if rule.band_limits:
        yield RecordPart(RANGE, Distance(words.unit), _("Range"))
    if HITS in rule.effects and (protection := words.protection(rule)):
        yield protection
    for id in rule.modified_by:
        yield RecordPart(id, YES_NO, capital(words.conditions[id]), False)


@cache
def _situation_type(parts: Sequence[RecordPart]) -> type[Any]:
    fields = [(p.attribute, object, fact(p.kind, p.label, p.default)) for p in parts]
    return make_dataclass("OwnSituation", fields, frozen=True, kw_only=True)


def declared(rule: OwnRule, words: Vocabulary) -> Declaration[Any, Any, Any]:
    parts, fields = tuple(facts_needed(rule, words)), outcome_fields(rule, words)
    example = {p.key: rule.band_limits[0].typed() for p in parts if p.default is REQUIRED}
    apply = partial(own_ruling, rule=rule, words=words)
    outcome = _outcome_type(words, fields)
    return Declaration(rule.id, _situation_type(parts), outcome, apply, example, fields[0])
