"""What the expert would do in a player's place, and how that compares with the next best idea."""

from math import ceil
from typing import NamedTuple

from warumpire.engine import Option
from warumpire.engine.bots.expert import Expert, chances
from warumpire.engine.bots.tactics import Idea, Planner
from warumpire.engine.coach.choices import PlayersChoice
from warumpire.engine.umpire.players import Decision, Player

MOST_RIVALS, RIVAL_TRIALS = 4, 8


class Rated(NamedTuple):
    idea: Idea
    chances: float | None = None
    """Of winning after it, if it was tried out."""


class Advice(NamedTuple):
    best: Rated
    next_best: Rated | None = None
    chances_now: float | None = None
    """Given where there was nothing to try out, by a game that can judge a position."""


def advise(bot: Player, choice: PlayersChoice) -> Advice:
    """It rests on no secret of the enemy's, as the bot is shown none."""
    if not isinstance(bot, Expert):
        return Advice(Rated(choice.made_by(bot)))
    side, state, rules, *_ = choice.moment
    planner = bot.search.planner(bot.outlook(choice.moment))
    ideas = [each for each in choice.ideas(planner) if _is_on_offer(each, choice)]
    tried = bot.weigh(choice.moment, ideas) if ideas[1:] else []
    if not tried:
        only = ideas[0] if ideas and not choice.claims else choice.unsearched(planner)
        now = chances(bot.tactics, state, rules, side)
        return _against_rivals(bot, choice, only) or Advice(Rated(only), chances_now=now)
    best = tried[0]
    others = (each for each in tried if each.idea.decision.answer != best.idea.decision.answer)
    next_best = next((Rated(each.idea, each.chances) for each in others), None)
    return Advice(Rated(with_a_reason(best.idea, choice, planner), best.chances), next_best)


def _against_rivals(expert: Expert, choice: PlayersChoice, idea: Idea) -> Advice | None:
    """An attack that was picked by rule of thumb is tried out, and so are the others on offer."""
    if not any(each.id == idea.decision.answer for each in _attacks(choice)):
        return None
    trials = 2 * ceil(RIVAL_TRIALS * expert.effort / 2)
    own, *others = expert.trials(choice.moment, [idea, *_rivals(choice, idea)], trials)
    rated = (Rated(each.idea, each.chances) for each in others if each.results)
    next_best = max(rated, key=lambda each: each.chances or 0, default=None)
    return Advice(Rated(idea, own.chances), next_best) if own.results else None


def _attacks(choice: PlayersChoice) -> list[Option]:
    return [each for each in choice.question.options if each.previewed and each.target]


def _rivals(choice: PlayersChoice, idea: Idea) -> list[Idea]:
    """Other attacks, and the last option, which is most often to do nothing."""
    last = [each for each in choice.question.options[1:] if not each.aside][-1:]
    ids = dict.fromkeys(each.id for each in (*_attacks(choice)[:MOST_RIVALS], *last))
    return [Idea(Decision(choice.for_a_bot(id))) for id in ids if id != idea.decision.answer]


def _is_on_offer(idea: Idea, choice: PlayersChoice) -> bool:
    return choice.question.accepts(choice.for_the_player(idea.decision.answer))


def with_a_reason(idea: Idea, choice: PlayersChoice, planner: Planner) -> Idea:
    """An idea that has none borrows that of the rule of thumb, if the two agree."""
    if idea.decision.why:
        return idea
    usual = choice.unsearched(planner).decision
    return idea._replace(decision=usual) if usual.answer == idea.decision.answer else idea
