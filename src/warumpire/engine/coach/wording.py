"""Advice in a sentence, addressed to the player."""

from collections.abc import Mapping
from typing import Any

from warumpire.engine import Option, Question
from warumpire.engine.asking.questions import OPTION
from warumpire.engine.coach.advice import Advice
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.ruleset import HintWords
from warumpire.engine.sequence.placing import Placement
from warumpire.engine.umpire.players import Decision
from warumpire.messages import Message, Words, _

A_CLEAR_LEAD = 0.025


def option_in(question: Question, answer: Any) -> Option | None:
    """None, if the answer is a place."""
    id = answer.get(OPTION) if isinstance(answer, Mapping) else answer
    if id is None and not isinstance(question, Placement):
        return question.options[0]
    return next((each for each in question.options if each.id == id), None)


def name_of(choice: PlayersChoice, answer: Any) -> Words:
    """As its button reads, under its heading if it has a target. A place has no name."""
    option = option_in(choice.question, choice.for_the_player(answer))
    if option and option.target and option.group and not option.score:
        return _("{order}: {target}", order=option.group, target=option.label)
    return option.label if option else ""


def reason(choice: PlayersChoice, decision: Decision, words: HintWords, odds: Words = "") -> Words:
    why = decision.why
    if isinstance(why, Message) and why.id in words.reworded:
        why = words.reworded[why.id].given(**why.arguments)
    if not why:
        name = name_of(choice, decision.answer)
        why = _("“{answer}” looks best.") if name else _("This spot looks best.")
        if (option := option_in(choice.question, decision.answer)) and (option.on or option.score):
            why = words.usual.get(choice.question.key, why)
        why = why.given(answer=name)
    return _("{reason:bare} – {odds:lower}.", reason=why, odds=odds) if odds else why


def in_fives(chances: float) -> int:
    """As a percentage. An estimate is good for no more, and is never certain."""
    return min(max(5 * round(20 * chances), 5), 95)


def with_chances(why: Words, choice: PlayersChoice, advice: Advice) -> Words:
    (_idea, chances), next_best, now = advice
    if chances is None:
        told = _("{reason:bare}; as things stand, your chance of winning is about {chance}%.")
        return why if now is None else told.given(reason=why, chance=in_fives(now))
    given: dict[str, object] = {"reason": why, "chance": in_fives(chances)}
    if next_best is None or next_best.chances is None:
        return _("{reason:bare}; your chance of winning is then about {chance}%.", **given)
    name, other = name_of(choice, next_best.idea.decision.answer), in_fives(next_best.chances)
    is_clear = chances - next_best.chances >= A_CLEAR_LEAD and other < in_fives(chances)
    return _COMPARED[is_clear, bool(name)].given(**given, other=other, answer=name)


_COMPARED = {
    (True, True): _(
        "{reason:bare}; your chance of winning is then about {chance}%, "
        "against {other}% with “{answer}”."
    ),
    (True, False): _(
        "{reason:bare}; your chance of winning is then about {chance}%, "
        "against {other}% at the next best spot."
    ),
    (False, True): _(
        "{reason:bare}; your chance of winning is then about {chance}%, "
        "and “{answer}” is about as good."
    ),
    (False, False): _(
        "{reason:bare}; your chance of winning is then about {chance}%, "
        "and the next best spot is about as good."
    ),
}
"""By whether the best idea is clearly so, and whether the next has a name."""
