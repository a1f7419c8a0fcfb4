"""What a unit could do from a place, and what the enemy could do to it there."""

from collections.abc import Iterator
from functools import cached_property
from math import dist, inf
from operator import mul
from typing import NamedTuple

from warumpire.board.bases import middle
from warumpire.board.shapes import Point, off_centre
from warumpire.games.dmz.bots.expert import losses, sight
from warumpire.games.dmz.bots.expert.losses import Victim
from warumpire.games.dmz.bots.expert.sight import FieldOfFire
from warumpire.games.dmz.bots.weighing import DmzOutlook, DmzWeights, mean_harm
from warumpire.games.dmz.ground import Troops
from warumpire.games.dmz.reinforcements import at_hand
from warumpire.games.dmz.screen.country import Bases
from warumpire.games.dmz.screen.survey import DmzSurvey
from warumpire.games.dmz.sequence.firing import quality_of
from warumpire.games.dmz.troops import TABLE, DmzUnit, Team, Vehicle
from warumpire.lengths import Length
from warumpire.rulings import Counts

A_POINT = 2.5
"""Of force morale, while there is plenty."""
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


class Fighter(NamedTuple):
    troops: Troops
    men: Bases
    weapons: Counts
    shock: int
    pinned: bool
    quality: str
    victim: Victim
    """A vehicle's has no teams."""
    sheltered: int
    """The levels by which being pinned or tactical improves its cover."""

    @property
    def at(self) -> Point:
        return middle(self.men)


class Line(NamedTuple):
    """Of sight, from some of ours to an enemy."""

    foe: Fighter
    far: float
    their_cover: str
    our_cover: str
    share: float = 1
    """Of our unit, that can see."""


class Position(NamedTuple):
    """Somewhere that a unit is, or might be."""

    square: Point
    cover: str
    lines: list[Line]


class Firefight:
    def __init__(self, look: DmzOutlook, survey: DmzSurvey, scales: DmzWeights) -> None:
        self._look, self._survey, self._scales = look, survey, scales
        self._game, self._rules, self._book = look.game, look.rules, look.rules.reader.book
        self._better = {id: row.better for id, row in look.rules.cover.items()}
        self._shock_per_die = look.rules.shock_per_fire_die
        self._positions: dict[Point, Position] = {}
        self._standing: dict[Bases, Position] = {}
        self._fighters: dict[tuple[str, ...], Fighter] = {}

    def a_point(self, side: str) -> float:
        """Of force morale. The last few cost command dice too."""
        return A_POINT * (1 + max(7 - self._game.sides[side].morale, 0) / 5)

    def fighter(self, troops: Troops) -> Fighter:
        key = troops.id, *(team.id for team in getattr(troops, "teams", ()))
        if key not in self._fighters:
            self._fighters[key] = self._fighter(troops)
        return self._fighters[key]

    def _fighter(self, troops: Troops) -> Fighter:
        body, rules = self._scales.body(troops), self._rules
        unit = troops if isinstance(troops, DmzUnit) else DmzUnit("", "", "", [], [])
        seniors, first = sum(each.is_senior for each in unit.leaders), unit.teams[:1]
        victim = Victim(
            teams=tuple(team.size for team in unit.teams),
            juniors=len(unit.leaders) - seniors,
            seniors=seniors,
            shock=unit.shock,
            pinned=any(each.pinned for each in unit.bearers),
            is_a_squad=any(team.squad and not team.apart for team in first),
            is_a_support=any(team.support for team in first),
            a_man=losses.a_man(body.weapons, unit.men, rules),
            a_point=self.a_point(troops.side),
        )
        sheltered = victim.pinned + any(team.tactical for team in first)
        quality = quality_of(self._game, troops, rules)
        return Fighter(
            troops, body.bases, body.weapons, body.shock, body.pinned, quality, victim, sheltered
        )

    # Who can see what

    @cached_property
    def foes(self) -> list[Fighter]:
        return [self.fighter(foe.troops) for foe in self._scales.foes]

    def _field(self, places: tuple[Point, ...]) -> FieldOfFire:
        survey, game = self._survey, self._game
        screens = [barrage.site for barrage in game.barrages.values()]
        screens += [cloud.site for cloud in game.smoke if cloud.thick]
        limit = survey.sight_limit.cm if survey.sight_limit else inf
        return sight.field_of_fire(survey.country, places, limit, tuple(filter(None, screens)))

    @cached_property
    def _fields(self) -> list[tuple[Fighter, FieldOfFire, str]]:
        """Each enemy's, with the cover that he has from our side of the table."""
        survey, side = self._survey, self._look.side
        ours = survey.troops(side) or [site.base for site in self._game.sides[side].sites]
        viewer = middle(ours) if ours else None
        return [
            (foe, self._field(tuple(man.at for man in foe.men)), survey.cover(foe.troops, viewer))
            for foe in self.foes
        ]

    def places_to_deploy(self, side: str, reach: Length | None = None) -> tuple[Point, ...]:
        sites = tuple(site.base for site in self._survey.usable(side))
        return sight.places_to_deploy(self._survey.country, sites, (reach or self.reach(side)).cm)

    def reach(self, side: str) -> Length:
        """From a jump-off point, within which its troops deploy."""
        platoon = self._rules.platoons[self._game.sides[side].platoon]
        return platoon.deploy_range or self._rules.qualities[platoon.quality].deploy_range

    @cached_property
    def hiding_places(self) -> FieldOfFire:
        return self._field(self.places_to_deploy(self._look.enemy))

    @cached_property
    def reserves(self) -> list[Fighter]:
        """The enemy's that are known, from the largest."""
        units = sorted(at_hand(self._game, self._look.enemy), key=lambda unit: -unit.men)
        return [self.fighter(unit) for unit in units[: len(DEPLOYS)]]

    def position(self, point: Point) -> Position:
        """A rough look from there."""
        square = sight.square_of(point)
        if square not in self._positions:
            cover = sight.cover_at(self._survey.country, square)
            seen = ((foe, field.line_to(square), theirs) for foe, field, theirs in self._fields)
            lines = [Line(foe, line[0], theirs, cover) for foe, line, theirs in seen if line]
            self._positions[square] = Position(square, cover, lines)
        return self._positions[square]

    def position_of(self, ours: Fighter, men: Bases = ()) -> Position:
        """By the sight that the rules would give its figures, where they are or in these places."""
        men = men or ours.men
        if men not in self._standing:
            square = sight.square_of(middle(men))
            lines = list(self._lines_from(ours, men))
            self._standing[men] = Position(square, self._cover_of(ours, men, None), lines)
        return self._standing[men]

    def _cover_of(self, ours: Fighter, men: Bases, viewer: Point | None) -> str:
        if men == ours.men:
            return self._survey.cover(ours.troops, viewer)
        country = self._survey.country
        levels = sorted(country.shelter(man, viewer) for man in men[: sum(ours.victim.teams) or 1])
        return country.covers[levels[len(levels) // 2]]

    def _lines_from(self, ours: Fighter, men: Bases) -> Iterator[Line]:
        survey, sizes = self._survey, ours.victim.teams or (len(men),)
        teams = [men[sum(sizes[:n]) : sum(sizes[: n + 1])] for n in range(len(sizes))]
        for foe in self.foes:
            seen = [(team, survey.sightlines_from(team, foe.troops).values()) for team in teams]
            if line := min((line for _, lines in seen for line in lines), default=None):
                share = sum(len(team) for team, lines in seen if lines) / sum(sizes)
                theirs = survey.cover(foe.troops, line.ours.at)
                yield Line(
                    foe, line.distance, theirs, self._cover_of(ours, men, line.theirs.at), share
                )

    # What fire does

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

    def shots(self, ours: Fighter, at: Position, share: float = 1) -> list[tuple[float, Fighter]]:
        return [
            (self.volley(ours, line.foe, line.far, line.their_cover, share * line.share), line.foe)
            for line in at.lines
        ]

    def best_shot(
        self, ours: Fighter, at: Position, share: float = 1
    ) -> tuple[float, Fighter | None]:
        return max(self.shots(ours, at, share), key=lambda shot: shot[0], default=(0, None))

    def _fire_at(self, ours: Fighter, at: Position) -> Iterator[tuple[Fighter, float]]:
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
        self, ours: Fighter, at: Position, hit: tuple[float, Fighter | None] = (0, None)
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
        at: Position,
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

    def overwatch_on(self, ours: Fighter, at: Position) -> float:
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

    def watch(self, ours: Fighter, at: Position) -> tuple[float, Point | None]:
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
