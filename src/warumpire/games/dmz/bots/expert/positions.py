"""The troops of both sides as the expert weighs them, and who can see whom from where."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from warumpire.board.bases import middle
from warumpire.board.shapes import Point
from warumpire.games.dmz.bots.expert import losses, sight
from warumpire.games.dmz.bots.expert.losses import UnderFire
from warumpire.games.dmz.bots.expert.sight import FieldOfFire
from warumpire.games.dmz.bots.sending import starting_point
from warumpire.games.dmz.bots.weighing import DmzOutlook, DmzWeights
from warumpire.games.dmz.ground import Troops
from warumpire.games.dmz.reinforcements import at_hand
from warumpire.games.dmz.screen.country import Bases
from warumpire.games.dmz.screen.survey import DmzSurvey
from warumpire.games.dmz.sequence.firing import quality_of
from warumpire.games.dmz.troops import DmzUnit
from warumpire.lengths import Length
from warumpire.rulings import Counts

A_POINT = 2.5
"""Of force morale, while there is plenty."""
MOST_RESERVES = 3
"""That could deploy in one phase."""


class Fighter(NamedTuple):
    troops: Troops
    men: Bases
    weapons: Counts
    shock: int
    pinned: bool
    quality: str
    victim: UnderFire
    """A vehicle's has no teams."""
    sheltered: int
    """The levels by which being pinned or tactical improves its cover."""
    at: Point


class Line(NamedTuple):
    """Of sight, from some of ours to an enemy."""

    foe: Fighter
    far: float
    their_cover: str
    our_cover: str
    share: float = 1
    """Of our unit, that can see."""


class Spot(NamedTuple):
    """Somewhere that a unit is, or might be."""

    square: Point
    cover: str
    lines: list[Line]


class Spots:
    def __init__(self, look: DmzOutlook, survey: DmzSurvey, scales: DmzWeights) -> None:
        self._look, self._survey, self._scales = look, survey, scales
        self._game, self._rules, self._book = look.game, look.rules, look.rules.reader.book
        self._better = {id: row.better for id, row in look.rules.cover.items()}
        self._shock_per_die = look.rules.shock_per_fire_die
        self._positions: dict[Point, Spot] = {}
        self._standing: dict[Bases, Spot] = {}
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
        victim = UnderFire(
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
        men = body.bases
        at = starting_point(self._survey.country, men) if men else (0, 0)
        return Fighter(
            troops, men, body.weapons, body.shock, body.pinned, quality, victim, sheltered, at
        )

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
        return [self.fighter(unit) for unit in units[:MOST_RESERVES]]

    def position(self, point: Point) -> Spot:
        """A rough look from there."""
        square = sight.square_of(point)
        if square not in self._positions:
            cover = sight.cover_at(self._survey.country, square)
            seen = ((foe, field.line_to(square), theirs) for foe, field, theirs in self._fields)
            lines = [Line(foe, line[0], theirs, cover) for foe, line, theirs in seen if line]
            self._positions[square] = Spot(square, cover, lines)
        return self._positions[square]

    def position_of(self, ours: Fighter, men: Bases = ()) -> Spot:
        """By the sight that the rules would give its figures, where they are or in these places."""
        men = men or ours.men
        if men not in self._standing:
            square = sight.square_of(middle(men))
            lines = list(self._lines_from(ours, men))
            self._standing[men] = Spot(square, self._cover_of(ours, men, None), lines)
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
