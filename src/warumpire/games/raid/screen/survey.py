"""Raid's battlefield: how its units stand, move and see, and which of them are in contact."""

from collections.abc import Container, Sequence
from itertools import product
from math import dist

from warumpire.board.bases import TALL, TOUCH, Base, in_contact, middle
from warumpire.board.battlefield import Aim, Battlefield
from warumpire.board.footing import Manner
from warumpire.board.formation import Drill
from warumpire.board.paths import Gait
from warumpire.board.scenery import Piece
from warumpire.board.shapes import Spot
from warumpire.board.terrain import TerrainChanges
from warumpire.games.raid import fieldworks
from warumpire.games.raid.ground import RaidSight
from warumpire.games.raid.night import LANTERN
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import Fire, Group, RaidStand, RaidState, RaidUnit
from warumpire.lengths import CM, Length, measured


class RaidSurvey(Battlefield[RaidUnit | Group]):
    stand = RaidStand

    def __init__(self, game: RaidState, rules: RaidRules) -> None:
        super().__init__(game.layout, game.units.values)
        self.game, self.rules, self.mission = game, rules, game.mission

    def changes(self) -> TerrainChanges:
        game = self.game
        gone, built = game.burnt_down(), fieldworks.standing(game, self.rules)
        return TerrainChanges(gone, frozenset(game.toggled), frozenset(game.berths.items()), built)

    def members(self, troops: RaidUnit | Group) -> list[RaidUnit]:
        return [troops.unit if isinstance(troops, Group) else troops]

    def figures(self, troops: RaidUnit | Group) -> dict[str, Base]:
        if isinstance(troops, Group):
            stands = troops.unit.stands
            return {id: stands[id].base for id in troops.ids if id in stands}
        return {id: stand.base for id, stand in troops.stands.items()}

    def due(self, body: RaidUnit) -> dict[str, Base]:
        return dict.fromkeys(map(body.figure, range(1, body.figures + 1)), self.blank(body))

    def blank(self, unit: RaidUnit) -> Base:
        rules = self.rules
        if unit.is_a("creature", rules):
            return Base(0, 0, size=rules.creature_base.cm, round=True)
        if unit.item("mount", rules):
            return Base(0, 0, size=rules.mounted_base.cm, round=True)
        return Base(0, 0, size=rules.base_size.cm, round=rules.bases == "round")

    def mark(self, body: RaidUnit, figure: str) -> str:
        return body.mark(figure)

    def friends_of(self, unit: RaidUnit) -> list[Base]:
        friends = (other for other in self.game.living(unit.side) if other is not unit)
        return [stand.base for other in friends for stand in other.stands.values()]

    # Sight

    def is_visible(self, base: Base, far: float) -> bool:
        if not self.mission.night or far <= self.rules.night_sight.cm:
            return True
        burning = {fire.id for fire in self.game.burning()}
        lights = (p for p in self.terrain.pieces.values() if p.kind == LANTERN or p.id in burning)
        return any(piece.is_near(base, self.rules.light_reach.cm) for piece in lights)

    def sight(
        self, aims: Sequence[Aim], group: Group, target: RaidUnit, limits: Sequence[Length]
    ) -> RaidSight:
        nearest = measured(min(aim.distance for aim in aims), CM, *limits)
        seen = target.these(*dict.fromkeys(aim.target for aim in aims))
        shooters = len({aim.shooter for aim in aims})
        return RaidSight(nearest, self.in_cover(group, target, aims), shooters, seen)

    # Contact

    def is_walled_off(self, one: Base, other: Base) -> bool:
        between_them = one.placed((*middle([one, other]), one.z))._replace(size=0.5)
        return self.terrain.wall_under(between_them) is not None

    def are_fighting(self, one: Base, other: Base) -> bool:
        return (
            in_contact(one, other)
            and not self.is_walled_off(one, other)
            and not any({*pair} == {one.spot, other.spot} for pair in self.game.parted)
        )

    def pairs_in_contact(self, group: Group, enemy: RaidUnit) -> list[tuple[str, str]]:
        pairs = product(self.figures(group).items(), self.figures(enemy).items())
        return [
            (own, id)
            for (own, one), (id, other) in pairs
            if abs(one.x - other.x) < one.size + other.size and self.are_fighting(one, other)
        ]

    def free_figures(self, group: Group) -> Group:
        enemies = self.enemies_of(group.unit)
        free = (
            id
            for id, base in self.figures(group).items()
            if not any(self.are_fighting(base, e) for e in enemies.near(base, TOUCH))
        )
        return group.unit.these(*free)

    # Standing and moving

    def gait(self, unit: RaidUnit) -> Gait:
        rules = self.rules
        return Gait(
            radius=self.blank(unit).radius,
            nimble=not unit.item("mount", rules),
            difficult=rules.difficult_cost,
            low=rules.low_obstacle.cm,
            obstacle=rules.obstacle_cost.cm,
            climb=rules.climb_cost,
            safe_drop=rules.safe_leap.cm,
            drop_per_cost=rules.leap_cm_per_move,
        )

    def manner(self, troops: RaidUnit | Group) -> Manner:
        [unit], rules = self.members(troops), self.rules
        cohesion, gait = unit.cohesion(rules), self.gait(unit)
        return Manner(cohesion, rules.keep_off, rules.unit_spread, gait, rule="raid.cohesion")

    def is_split(self, unit: RaidUnit) -> bool:
        active = self.game.activation_of(unit)
        return active is not None and active.is_split

    def is_together(self, unit: RaidUnit) -> bool:
        link, spread = unit.cohesion(self.rules).cm, self.rules.unit_spread.cm
        return Drill(bool, link, spread).holds([stand.base for stand in unit.stands.values()])

    def drill(self, unit: RaidUnit, moving: Container[str] = (), closing: bool = False) -> Drill:
        standing = [stand.base for id, stand in unit.stands.items() if id not in moving]
        return self.footing(unit, () if closing else None).drill(standing)

    # Scenery

    def burning(self) -> list[tuple[Fire, Piece]]:
        fires = self.game.burning()
        pieces = self.terrain.pieces if fires else {}
        return [(fire, pieces[fire.id]) for fire in fires]

    def touches(self, base: Base, piece: Piece) -> bool:
        return base.z <= piece.height and piece.is_near(base, self.rules.arms_reach.cm)

    def is_only_on_top(self, spot: Spot, piece: Piece) -> bool:
        """Of a burning roof, where that does not count as inside."""
        return 0 < piece.height <= spot[2] and self.rules.roof == "touching"

    def distance_to_fire(self, base: Base, piece: Piece) -> float:
        return dist((0, 0), (piece.distance_to(base), max(base.z - piece.height - TALL, 0)))
