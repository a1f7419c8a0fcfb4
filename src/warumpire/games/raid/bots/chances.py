"""A side's chance of winning: from the mission, the casualties, and what each unit threatens."""

from math import exp, sqrt

from warumpire.games.raid.bots.mission_odds import MissionOdds, likely
from warumpire.games.raid.bots.objectives import Errands
from warumpire.games.raid.bots.unit_views import (
    Units,
    UnitView,
    is_covered,
    melee_wounds,
    sees,
    shot_wounds,
)
from warumpire.games.raid.bots.weighing import RaidOutlook
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.sequence.victory import KEEP_THE_GENERAL, is_broken, which_mission
from warumpire.scenario.objectives import KILL

THIS_TURN, NEXT_TURN = 0.65, 0.35
"""How much of a threat is counted."""
CAUGHT_OUT = 0.65
"""What is left of a unit's blows when it cannot react."""


class RaidJudge:
    def __init__(self, look: RaidOutlook) -> None:
        game, rules = self._game, self._rules = look.game, look.rules
        self._sides, self._survey = (look.side, look.enemy), RaidSurvey(game, rules)
        self._errands = Errands(self._survey, look.side)
        self.mission = MissionOdds(self._survey, self._errands)
        units = (unit for unit in game.units.values() if unit.stands)
        self.units = {unit.id: UnitView.of(unit, game, rules) for unit in units}
        self._stakes = {id: 1 + 0.4 * each.unit.general for id, each in self.units.items()}
        objectives = self._errands.objectives
        for objective in objectives:
            prey = objectives.named(objective, game.enemy(objective.side or look.side))
            self._stakes |= {unit.id: 3 for unit in prey if objective.kind == KILL}

    def chances(self, *changed: UnitView) -> float:
        """As the game stands, or as it would if some units stood otherwise.

        Troops count for most early on, and the score for most at the end, as a logistic fit to
        bots' games shows. The score is given more than that fit, so that no attack is put off.
        """
        every = (self.units | {each.unit.id: each for each in changed}).values()
        ours, theirs = ([e for e in every if e.unit.side == side] for side in self._sides)
        us, them = self._sides
        left = self.mission.turns_left
        lead = self._strength(us, ours, theirs) - self._strength(them, theirs, ours)
        margin = self._score(us, ours, theirs) - self._score(them, theirs, ours)
        margin += self._rules.other_points * (2 * likely(lead / (4 + 9 * sqrt(left))) - 1)
        late = 1 / (1 + max(left - self.mission.turns_of_burning, 0))
        odds = (0.25 + 0.9 * late) * margin + (0.038 - 0.03 * late) * lead
        return 1 / (1 + exp(-odds))

    def _score(self, side: str, ours: Units, theirs: Units) -> float:
        """The victory points that it can expect, less those that its failures would give away."""
        game, rules, objectives, score = self._game, self._rules, self._errands.objectives, 0.0
        is_standing = not is_broken(game, side, rules)
        for objective in objectives:
            if objective.is_open_to(side):
                chance = self.mission.of(objective, side, ours, theirs)
                score += chance * objectives.worth(objective) * is_standing
                score -= (1 - chance) * objective.otherwise
        keeps_him = side == self._sides[0] and which_mission(game.sides[side]) == KEEP_THE_GENERAL
        generals = (unit for unit in game.units.values() if unit.side == side and unit.general)
        lost = any(map(game.is_lost, generals)) * (1 + keeps_him)
        return score - rules.other_points * lost - 2 * (not is_standing)

    def _strength(self, side: str, ours: Units, theirs: Units) -> float:
        """In points: less what it has lost, and with what it threatens."""
        units = (unit for unit in self._game.units.values() if unit.side == side)
        total = -sum((unit.started - self._game.figures_saved(unit)) * unit.price for unit in units)
        for each in ours:
            hurt = each.unit.figures * each.can.wounds - each.health
            hurt += 0.4 * each.health * each.unit.fleeing + self._scorched(each)
            total -= 0.85 * hurt * self._price(each)
            total += max((self._threat(each, foe) for foe in theirs), default=0)
        return total

    def _price(self, one: UnitView) -> float:
        return one.wound_price * self._stakes[one.unit.id]

    def _scorched(self, one: UnitView) -> float:
        """The wounds that fire will cause it, if it stays."""
        survey, reach = self._survey, self._rules.fire_reach.cm
        near = (
            survey.distance_to_fire(base, piece) <= reach
            for _fire, piece in survey.burning()
            for base in one.bases
        )
        return sum(near) / 3 * (0.5 if one.orders else 1.3)

    # Threats

    def _threat(self, one: UnitView, foe: UnitView) -> float:
        """What it stands to gain by its next attack on that foe."""
        when = THIS_TURN if one.may_fight else NEXT_TURN * bool(self.mission.turns_left)
        if one.unit.fleeing or not when or (one.foes and foe.unit.id not in one.foes):
            return 0
        if one.foes:
            return when * max(self._exchange(one, foe, charge=False), 0)
        gap, move, bands = one.gap(foe), one.can.move, one.can.bands
        if gap > max(2 * move + 6, bands[-1].cm + move if bands else 0):
            return 0
        is_seen = sees(self._survey.terrain, one.at, foe.at)
        spare = min(one.orders - 1, 1) if one.may_fight else one.can.second_order
        at_once = is_seen * min(max((move + 6.5 - gap) / 6, 0), 1)
        later = spare * min(max((2 * move + 5 - gap) / 7, 0), 1) * (0.85 if is_seen else 0.25)
        reaches = max(at_once, later)
        best = reaches and reaches * self._exchange(one, foe, charge=True)
        if bands and is_seen and not foe.foes:
            now = self._shot(one, foe, gap) * (1 if one.unit.loaded else 0.9 * spare)
            nearer = self._shot(one, foe, gap - move) * spare * 0.8 * bool(one.unit.loaded)
            best = max(best, now, nearer)
        return when * max(best, 0)

    def _exchange(self, one: UnitView, foe: UnitView, charge: bool) -> float:
        dealt = min(melee_wounds(one.profile, foe.profile, charge), foe.health)
        taken = min(melee_wounds(foe.profile, one.profile), one.health)
        taken *= 0 if foe.unit.fleeing else 1 if foe.orders else CAUGHT_OUT
        return dealt * _boost(one) * self._price(foe) - taken * self._price(one)

    def _shot(self, one: UnitView, foe: UnitView, gap: float) -> float:
        band = next((each for each in one.can.bands if gap <= each.cm), None)
        if band is None or not self._survey.is_visible(foe.bases[0], gap):
            return 0
        cover = foe.unit.sheltered or is_covered(self._survey.terrain, one.at, foe.at)
        return shot_wounds(one.profile, foe.profile, band, cover) * _boost(one) * self._price(foe)


def _boost(one: UnitView) -> float:
    """One more die, on about four."""
    return 1 + 0.25 * (one.unit.strengthened and one.may_fight)


def chances(look: RaidOutlook) -> float:
    return RaidJudge(look).chances()
