"""The geometry in the player's place: it says what is near, and moves figures as it is told."""

from math import dist
from typing import Any

from warumpire.board.bases import middle, nearest_gap
from warumpire.board.roads import along
from warumpire.board.shapes import Point, centre
from warumpire.engine import Question
from warumpire.engine.solo.tables import ENEMY, Look, ScreenTable
from warumpire.engine.umpire.players import Decision
from warumpire.games.dmz.bots.greedy import DmzGreedy
from warumpire.games.dmz.bots.weighing import DmzOutlook
from warumpire.games.dmz.ground import Troops
from warumpire.games.dmz.mission import objectives_of
from warumpire.games.dmz.screen import reaching
from warumpire.games.dmz.screen.arrivals import ArrivalPlan
from warumpire.games.dmz.screen.survey import bases, bodies_of
from warumpire.games.dmz.solo.blinds import APPROACH, ARRIVAL, blind_sites
from warumpire.games.dmz.solo.goals import FOE
from warumpire.games.dmz.solo.troops import is_a_poor_target
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import Words
from warumpire.missions.ground import is_in


class DmzScreen(DmzGreedy, ScreenTable):
    """It has only the greedy bot's way of walking to a goal."""

    def __init__(self, look: DmzOutlook, heading: list[str]) -> None:
        super().__init__(look)
        self._heading = heading

    def placed(self, question: Question) -> Any:
        decision = self.answer(question)
        return decision and decision.answer

    def _named(self, id: str) -> Troops | None:
        everyone = (each for side in self.game.sides for each in self.game.on_table(side))
        return next((each for each in everyone if each.id == id), None) or self.troops(id)

    def _point(self, id: str) -> Point | None:
        game = self.game
        if area := game.mission.areas.get(id):
            return centre(area.outline)
        if token := game.tokens.get(id) or objectives_of(game, self.rules).token_entries.get(id):
            return token.at[0], token.at[1]
        if piece := self.survey.terrain.pieces.get(id):
            return piece.middle
        troops = self._named(id)
        return middle(bases(troops)) if troops and bases(troops) else None

    def heading(self, troops: Troops, reach: float) -> tuple[Point, Words]:
        here = middle(bases(troops))
        points = [self.objective(here)[0] if id == FOE else self._point(id) for id in self._heading]
        goal = min(filter(None, points), key=lambda at: dist(at, here), default=here)
        path = self.way(troops, here, goal)
        return (along(path, reach)[:2] if path else goal), ""

    def deploy(self, troops: Troops, plan: ArrivalPlan) -> Decision:
        if company := next(filter(None, map(self._point, self._heading)), None):
            places = (at for at, _cover in plan.places)
            return Decision(
                {"to": list(min(places, key=lambda at: dist(at, company), default=company))}
            )
        sites, ideas = blind_sites(self.game, self.side), plan.ideas()
        there = (
            at
            for at in ideas
            if min(sites, key=lambda n: dist(sites[n].at, at), default="") in self._heading
        )
        return Decision({"to": next(there, ideas[0])})

    def _in_sight(self, troops: Troops, look: Look) -> dict[str, float]:
        enemies = (each for each in self.game.on_table(self.look.enemy) if each.id in look.among)
        lines = ((each, self.survey.sightlines(bodies_of(troops), each)) for each in enemies)
        seen = [(each, min(e.distance for e in some.values())) for each, some in lines if some]
        good = [(each, far) for each, far in seen if not is_a_poor_target(each)]
        return {each.id: far for each, far in good or seen}

    def distance(self, look: Look, id: str) -> float | None:
        survey, sites = self.survey, blind_sites(self.game, self.side)
        if look.what == APPROACH:
            return (
                nearest_gap((sites[id],), survey.troops(self.look.enemy)) if id in sites else None
            )
        if look.who in sites:
            intruder = self._named(id)
            return nearest_gap((sites[look.who],), bases(intruder)) if intruder else None
        if (troops := self._named(look.who)) is None:
            return None
        if look.what == ARRIVAL:
            return nearest_gap((sites[id],), bases(troops)) if id in sites else None
        if look.what == ENEMY:
            return self._in_sight(troops, look).get(id)
        assert isinstance(troops, DmzUnit)
        if area := self.game.mission.areas.get(id):
            return 0 if all(is_in(base, area) for base in bases(troops)) else None
        return 0 if reaching.team_at(survey, troops, id) else None
