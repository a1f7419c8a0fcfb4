"""An own rule, read back in words."""

from collections.abc import Iterable, Iterator

from warumpire.messages import Words, _, _n, joined
from warumpire.own_rules.model import (
    ENEMY,
    HITS,
    OWNER,
    Adjustment,
    OwnRoll,
    OwnRule,
    RangeBand,
    TableLine,
)
from warumpire.own_rules.records import SCORES
from warumpire.own_rules.vocabulary import Vocabulary


def paragraphs(rule: OwnRule, words: Vocabulary) -> list[Words]:
    rolls = [joined(_roll(roll, words)) for roll in rule.rolls]
    hits = words.how_hits_work(rule) if HITS in rule.effects else ""
    opening = joined([_sentence(rule.about), *_when(rule, words)])
    return list(filter(None, [opening, *rolls, hits, joined(_buying(rule, words))]))


def _sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text


def _when(rule: OwnRule, words: Vocabulary) -> Iterator[Words]:
    trigger = words.triggers[rule.when]
    yield trigger.on_enemy if rule.affects == ENEMY else trigger.on_friend
    if rule.range:
        yield _("Its longest range is {range}.", range=rule.range)
    if only_if := [words.conditions[id] for id in rule.only_if]:
        yield _("It applies only if {conditions}.", conditions=only_if)
    if unless := [words.conditions[id] for id in rule.unless]:
        yield _("It does not apply if {conditions:or}.", conditions=unless)


def _buying(rule: OwnRule, words: Vocabulary) -> Iterator[Words]:
    yield words.who_may_take(rule)
    if rule.limit:
        yield _("A force may have {n}.", n=rule.limit)
    if rule.uses:
        yield _n("Each is used once.", "Each is used up to {n} times.", rule.uses)
    if rule.secret:
        yield _("It is a secret until it is used.")


def _roll(roll: OwnRoll, words: Vocabulary) -> Iterator[Words]:
    text = _("Its owner rolls {dice}.") if roll.by == OWNER else _("The opponent rolls {dice}.")
    yield text.given(dice=joined([str(roll.dice), roll.purpose.rstrip(".")]))
    if roll.most_dice > 1:
        yield _("The total counts.") if roll.is_added_up else _("Each die counts by itself.")
    adjustments: list[Adjustment] = [*roll.modifiers, *sorted(roll.bands)]
    yield from (modifier_told(each, words) for each in adjustments)
    for line in roll.results:
        yield line_told(line, words)


def modifier_told(modifier: Adjustment, words: Vocabulary) -> Words:
    changes: list[Words] = [_("{n:+} to the score", n=modifier.add)] * bool(modifier.add)
    if more := modifier.dice:
        text = (
            _n("{n} more die", "{n} more dice")
            if more > 0
            else _n("{n} die fewer", "{n} dice fewer")
        )
        changes.append(text.given(n=abs(more)))
    told = changes or _("no change")
    if isinstance(modifier, RangeBand):
        return _("Beyond {range}: {changes}.", range=modifier.beyond, changes=told)
    return _(
        "If {condition}: {changes}.", condition=words.conditions[modifier.condition], changes=told
    )


def effects_told(effects: Iterable[tuple[str, int]], words: Vocabulary) -> list[Words]:
    return [words.effects[id].told.given(n=amount) for id, amount in effects]


def line_told(line: TableLine, words: Vocabulary) -> Words:
    effects = effects_told(line.effects, words) + [_("no more is rolled")] * line.stop
    on = SCORES.show(line.on)
    if not effects:
        return _("On {score}: {text}", score=on, text=_sentence(line.text))
    return joined([_("On {score}: {effects}.", score=on, effects=effects), _sentence(line.text)])
