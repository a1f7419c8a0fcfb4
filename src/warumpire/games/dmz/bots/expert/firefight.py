"""What a unit could do from a place, and what the enemy could do to it there."""

from collections.abc import Iterator
from functools import cached_property
from math import dist
from operator import mul

from warumpire.board.shapes import Point, off_centre
from warumpire.games.dmz.bots.expert import losses, sight
from warumpire.games.dmz.bots.expert.positions import Fighter, Spot, Spots
from warumpire.games.dmz.bots.weighing import mean_harm
from warumpire.games.dmz.screen.country import Bases
from warumpire.games.dmz.troops import TABLE, Team, Vehicle

ACTS = (0.8, 0.65, 0.4, 0.2)
"""The chance that the most dangerous enemy gets a die, and the next, and so on."""
DEPLOYS = (0.55, 0.35, 0.15)
"""The same for his reserves, less what they risk by showing themselves."""
ELSEWHERE = 0.7
"""How much of an enemy's fire at friends is taken off the danger that he is to one more unit."""
NEXT_SHOT = 0.45
"""What a shot in the next phase is worth, against one now."""
IN_COVER = 0.3
WATCHED = 0.6
"""The share of an overwatch volley that is put down to the unit that draws it."""


class Firefight(Spots):
    def volley(
        self, firer: Fighter, target: Fighter, far: float, cover: str, share: float = 1
    ) -> float:
        """`share` is that of its dice."""
        if isinstance(target.troops, Vehicle):
            return self._scales.at_vehicle(firer.weapons, target.troops, far) * min(2 * share, 1)
        for _level in range(target.sheltered):
            cover = self._better[cover]
        kills, shock, dice = mean_harm(self._book, firer.weapons, int(far), target.quality, cover)
        if not dice:
            return 0
        share *= max(1 - firer.shock // self._shock_per_die / dice, 0) / (1 + firer.pinned)
        return losses.loss(self._book, target.victim, kills * share, shock * share)

    def shots(self, ours: Fighter, at: Spot, share: float = 1) -> list[tuple[float, Fighter]]:
        return [
            (self.volley(ours, line.foe, line.far, line.their_cover, share * line.share), line.foe)
            for line in at.lines
        ]

    def best_shot(self, ours: Fighter, at: Spot, share: float = 1) -> tuple[float, Fighter | None]:
        return max(self.shots(ours, at, share), key=lambda shot: shot[0], default=(0, None))

    def _fire_at(self, ours: Fighter, at: Spot) -> Iterator[tuple[Fighter, float]]:
        """Each enemy's, whether he is on the table or not."""
        for line in at.lines:
            yield line.foe, self.volley(line.foe, ours, line.far, line.our_cover)
        if self.reserves and (hidden := self.hiding_places.line_to(at.square)):
            for foe in self.reserves:
                yield foe, self.volley(foe, ours, hidden[0], at.cover)

    @cached_property
    def _drawn(self) -> dict[str, list[tuple[float, Bases]]]:
        """By each enemy's id: his fire at each of ours that he could reach already."""
        found: dict[str, list[tuple[float, Bases]]] = {}
        for ours in map(self.fighter, self._game.on_table(self._look.side)):
            for foe, fire in self._fire_at(ours, self.position_of(ours)) if ours.men else ():
                found.setdefault(foe.troops.id, []).append((fire, ours.men))
        return found

    def worst_from(self, foe: Fighter) -> float:
        """His best shot at any of ours."""
        return max((fire for fire, _ in self._drawn.get(foe.troops.id, ())), default=0)

    def danger(
        self, ours: Fighter, at: Spot, hit: tuple[float, Fighter | None] = (0, None)
    ) -> tuple[float, float]:
        """In the enemy's next phase, from the table and from reserve, after it has `hit` one."""
        seen, unseen = list[float](), list[float]()
        for foe, fire in self._fire_at(ours, at):
            drawn = self._drawn.get(foe.troops.id, ())
            others = (each for each, men in drawn if not (ours.men and ours.men[0] in men))
            fire = max(fire - ELSEWHERE * max(others, default=0), fire / 4)
            if foe is hit[1] and foe.victim.teams:
                fire *= max(1 - 0.7 * hit[0] / (sum(foe.victim.teams) * foe.victim.a_man), 0.2)
            (seen if foe.men else unseen).append(fire)
        seen.sort(reverse=True)
        return (
            sum(map(mul, ACTS, seen)),
            sum(map(mul, DEPLOYS, unseen)),
        )

    def standing(
        self,
        ours: Fighter,
        at: Spot,
        caution: float,
        hit: tuple[float, Fighter | None] = (0, None),
    ) -> float:
        """What it is worth to end the phase there. `caution` weighs enemies who are unseen."""
        seen, unseen = self.danger(ours, at, hit)
        shot = self.best_shot(ours, at)[0]
        covered = IN_COVER * sight.cover_around(self._survey.country, at.square)
        next_shot = max(NEXT_SHOT, 1.3 - self._exposure) if self._exposure < 1 else NEXT_SHOT
        return covered + min(next_shot, 0.8) * shot - self._exposure * (seen + caution * unseen)

    @cached_property
    def _exposure(self) -> float:
        """How much of a phase the enemy will have before our next, counting later ones a little."""
        game = self._game
        if game.active == self._look.side:
            return 0.55 if game.plays_again else 1
        return 0.4 + 0.2 * sum(game.sides[game.active].dice.values()) + 0.6 * game.plays_again

    @cached_property
    def _watchers(self) -> list[tuple[Fighter, float]]:
        teams = self._game.teams_of(self._look.enemy, TABLE)
        ready = (team for team in teams if team.overwatch and team.stands and not team.watched)
        return [(self.fighter(self._game.unit(team)), team.watches) for team in ready]

    def overwatch_on(self, ours: Fighter, at: Spot) -> float:
        """The fire that it would draw by moving, deploying or firing there."""
        return WATCHED * sum(
            self.volley(watcher, ours, line.far, line.our_cover)
            for watcher, facing in self._watchers
            if off_centre(watcher.at, facing, at.square) <= self._rules.overwatch_arc / 2 + 5
            for line in at.lines
            if watcher.men[0] in line.foe.men
        )

    def watch_kept(self, team: Team) -> float:
        """What its overwatch is worth, as that is aimed."""
        ours = self.fighter(self._game.unit(team))
        worth, at = self.watch(ours, self.position_of(ours))
        is_aimed = at and off_centre(ours.at, team.watches, at) <= self._rules.overwatch_arc / 2
        return worth * (0.8 if is_aimed else 0.3)

    def watch(self, ours: Fighter, at: Spot) -> tuple[float, Point | None]:
        """What overwatch from there is worth, and what it should be on."""
        found: list[tuple[float, Point | None]] = [(0, None)]
        found += [(0.55 * worth, foe.at) for worth, foe in self.shots(ours, at)]
        if self.reserves and (hidden := self.hiding_places.line_to(at.square)):
            cover = sight.cover_at(self._survey.country, sight.square_of(hidden[1]))
            found.append((0.5 * self.volley(ours, self.reserves[0], hidden[0], cover), hidden[1]))
        for foe in self.foes:
            nearness = min(30 / dist(foe.at, at.square), 1) ** 2 if foe.at != at.square else 1
            found.append((0.25 * nearness * self.volley(ours, foe, 25, "light"), foe.at))
        return max(found, key=lambda each: each[0])
