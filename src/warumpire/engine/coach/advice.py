"""What the expert would do in a player's place, and how that compares with the next best idea."""

from typing import NamedTuple

from warumpire.engine.bots.expert import Expert, chances
from warumpire.engine.bots.tactics import Idea, Planner
from warumpire.engine.coach.choices import Choice
from warumpire.engine.umpire.players import Player


class Rated(NamedTuple):
    idea: Idea
    chances: float | None = None
    """Of winning after it, if it was tried out."""


class Advice(NamedTuple):
    best: Rated
    next_best: Rated | None = None
    chances_now: float | None = None
    """Given where there was nothing to try out, by a game that can judge a position."""


def advise(bot: Player, choice: Choice) -> Advice:
    """It rests on no secret of the enemy's, as the bot is shown none."""
    if not isinstance(bot, Expert):
        return Advice(Rated(choice.made_by(bot)))
    side, state, rules, *_ = choice.moment
    planner = bot.search.planner(bot.outlook(choice.moment))
    ideas = [each for each in choice.ideas(planner) if _is_on_offer(each, choice)]
    tried = bot.weigh(choice.moment, ideas) if ideas[1:] else []
    if not tried:
        only = ideas[0] if ideas and not choice.claims else choice.unsearched(planner)
        return Advice(Rated(only), chances_now=chances(bot.tactics, state, rules, side))
    best = tried[0]
    others = (each for each in tried if each.idea.decision.answer != best.idea.decision.answer)
    next_best = next((Rated(each.idea, each.chances) for each in others), None)
    return Advice(Rated(with_a_reason(best.idea, choice, planner), best.chances), next_best)


def _is_on_offer(idea: Idea, choice: Choice) -> bool:
    return choice.question.accepts(choice.for_the_player(idea.decision.answer))


def with_a_reason(idea: Idea, choice: Choice, planner: Planner) -> Idea:
    """An idea that has none borrows that of the rule of thumb, if the two agree."""
    if idea.decision.why:
        return idea
    usual = choice.unsearched(planner).decision
    return idea._replace(decision=usual) if usual.answer == idea.decision.answer else idea
