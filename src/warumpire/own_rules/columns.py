"""How an own rule is written in a house-rules file, and the limits that it is held to."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from math import comb, prod
from typing import Any

from warumpire.dice import DiceSum
from warumpire.errors import UmpireError
from warumpire.messages import Words, _, _n, _p
from warumpire.own_rules.model import (
    EACH_DIE,
    ENEMY,
    FRIEND,
    HITS,
    OPPONENT,
    OWNER,
    TOTAL,
    OwnRoll,
    OwnRule,
    RangeBand,
    RollModifier,
    Scores,
    TableLine,
)
from warumpire.own_rules.records import SCORES, RecordPart, Records
from warumpire.own_rules.vocabulary import Vocabulary
from warumpire.rulings import YES_NO, Distance, ListOf, Maybe, OneOf, Text, Whole
from warumpire.rulings.kinds import Choice, DiceKind

MOST_RULES, MOST_ROLLS, MOST_RESULTS, MOST_MODIFIERS, MOST_BANDS = 50, 4, 12, 8, 6
MOST_DICE, MOST_DICE_ADDED_UP = 30, 10
MOST_WAYS = 20_000
"""That a rule's dice can fall, so that its odds are exact, and take a few seconds at most."""


class _Pool(DiceKind):
    MOST_DICE = MOST_DICE


def choices(labels: Mapping[str, Words]) -> OneOf:
    return OneOf(tuple(Choice(id, label) for id, label in labels.items()))


@cache
def columns(words: Vocabulary) -> dict[str, RecordPart]:
    conditions = choices(words.conditions)
    several = ListOf(conditions, most=len(words.conditions))
    triggers = choices({id: trigger.label for id, trigger in words.triggers.items()})
    targets = choices({ENEMY: _("The enemy"), FRIEND: _("Its own side")})
    reach = Maybe(Distance(words.unit, above_zero=True), "any")
    parts = [
        RecordPart("about", Text(500), _("What it is"), ""),
        words.takers,
        words.price,
        RecordPart("limit", Maybe(Whole(1, 50), "any"), _("Most in a force"), "any"),
        RecordPart("uses", Maybe(Whole(1, 99), "any"), _("Uses of each in a game"), "any"),
        RecordPart("secret", YES_NO, _("It is a secret"), False, _("Until it is first used.")),
        RecordPart("when", triggers, _p("own rule", "When")),
        RecordPart("affects", targets, _("It affects"), ENEMY),
        RecordPart("range", reach, _("Longest range"), "any"),
        RecordPart("only-if", several, _("Only if"), ()),
        RecordPart("unless", several, _("Never if"), ()),
        RecordPart("rolls", _rolls(words, conditions), _("Rolls")),
        *words.about_hits,
    ]
    return {part.key: part for part in parts}


def _rolls(words: Vocabulary, conditions: OneOf) -> Records[OwnRoll]:
    changes = (
        RecordPart("add", Whole(-20, 20), _("To the score"), 0),
        RecordPart("dice", Whole(-MOST_DICE, MOST_DICE), _("Extra dice"), 0),
    )
    condition = RecordPart("condition", conditions, _p("own rule", "If"))
    beyond = RecordPart("beyond", Distance(words.unit, above_zero=True), _("Beyond"))
    modifier = _n("modifier", "modifiers")
    modifiers = Records(modifier, (condition, *changes), RollModifier, MOST_MODIFIERS)
    bands = Records(_n("band", "bands"), (beyond, *changes), RangeBand, MOST_BANDS)
    throwers = choices({OWNER: _("Its owner"), OPPONENT: _("The opponent")})
    readings = choices({EACH_DIE: _("Each die"), TOTAL: _("The total")})
    parts = (
        RecordPart("purpose", Text(60), _("It is rolled"), ""),
        RecordPart("by", throwers, _("Who rolls"), OWNER),
        RecordPart("dice", _Pool(), _("Dice")),
        RecordPart("read", readings, _p("own rule", "Look up"), EACH_DIE),
        RecordPart("modifiers", modifiers, _("Modifiers"), ()),
        RecordPart("bands", bands, _("Range bands"), ()),
        RecordPart("results", _results(words), _("Results")),
    )
    return Records(_n("roll", "rolls"), parts, _roll, MOST_ROLLS, least=1)


def _results(words: Vocabulary) -> Records[TableLine]:
    def line(on: Scores, text: str, stop: bool, **amounts: int) -> TableLine:
        if not (text or stop or any(amounts.values())):
            raise UmpireError(_("it does nothing. Give it an effect, or leave it out."))
        return TableLine(on, tuple((id, int(n)) for id, n in amounts.items() if n), text, stop)

    def parts_of(line: TableLine) -> Mapping[str, Any]:
        amounts = {id: bool(n) if words.effects[id].is_flag else n for id, n in line.effects}
        return line._asdict() | amounts

    parts = (
        RecordPart("on", SCORES, _p("own rule", "On")),
        *(RecordPart(id, each.kind, each.label, 0) for id, each in words.effects.items()),
        RecordPart("text", Text(200), _("Your own words"), ""),
        RecordPart("stop", YES_NO, _("Skip the later rolls"), False),
    )
    return Records(_n("result", "results"), parts, line, MOST_RESULTS, least=1, unmake=parts_of)


def _roll(**parts: Any) -> OwnRoll:
    roll = OwnRoll(**parts)
    most = MOST_DICE_ADDED_UP if roll.read == TOTAL else MOST_DICE
    if roll.most_dice > most:
        text = _("it could throw {n} dice, and the limit is {most}.")
        raise UmpireError(text.given(n=roll.most_dice, most=most))
    if len({band.beyond for band in roll.bands}) < len(roll.bands):
        raise UmpireError(_("two of its bands begin at the same range."))
    for one, other in combinations((line.on for line in roll.results), 2):
        ends = [end for end in (*one, *other) if end is not None]
        if any(one.has(end) and other.has(end) for end in ends):
            text = _("{one} and {other} overlap. A score has only one result.")
            raise UmpireError(text.given(one=SCORES.show(one), other=SCORES.show(other)))
    _check_reach(roll)
    return roll


def _check_reach(roll: OwnRoll) -> None:
    """A line that can never come up is most likely a total that is read die by die."""
    adds = [each.add for each in roll.modifiers] + [max((b.add for b in roll.bands), default=0)]
    thrown = DiceSum(roll.most_dice if roll.is_added_up else 1, roll.dice.sides)
    highest = thrown.number * thrown.sides + sum(add for add in adds if add > 0)
    for line in roll.results:
        if (line.on.least or 0) > highest:
            text = _("{on} cannot come up, as the highest score is {n}.")
            if roll.most_dice > thrown.number:
                text = _("{on} cannot come up on one die. Should the total be looked up?")
            raise UmpireError(text.given(on=SCORES.show(line.on), n=highest))


def faults_of(rule: OwnRule, words: Vocabulary) -> Iterator[tuple[str, Words]]:
    """What is at odds between its columns, each under the one that is best changed."""
    if rule.affects == FRIEND and not words.triggers[rule.when].on_friend:
        yield "affects", _("at that moment, a rule can affect only the enemy.")
    for both in (each for each in rule.only_if if each in rule.unless):
        yield "unless", _("it is also used only if {both}.", both=words.conditions[both])
    if rule.range and any(limit >= rule.range for limit in rule.band_limits):
        yield "range", _("a band begins at or beyond it, and so would never apply.")
    if (ways := _ways(rule)) > MOST_WAYS:
        text = _(
            "these dice can fall in {n:,} ways, and the limit is {most:,}. "
            "Use fewer dice, results or hits."
        )
        yield "rolls", text.given(n=ways, most=MOST_WAYS)


def _ways(rule: OwnRule) -> int:
    """At most. Each hit is taken to end in one of three ways."""
    looked_up = [(1 if roll.is_added_up else roll.most_dice, roll.results) for roll in rule.rolls]
    hits = sum(n * max(dict(e.effects).get(HITS, 0) for e in lines) for n, lines in looked_up)
    return comb(hits + 2, 2) * prod(comb(n + len(lines), n) for n, lines in looked_up)
