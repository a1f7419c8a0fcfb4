"""Putting figures down, moving them and taking them off, with the books kept in step."""

from collections.abc import Mapping

from warumpire.board import formation
from warumpire.board.bases import TOUCH, Base, in_contact
from warumpire.board.formation import Move
from warumpire.board.shapes import Spot
from warumpire.engine.sequence.placing import STAY, place, worked_out
from warumpire.games.raid.ground import Fall, Peril, RaidPlay
from warumpire.games.raid.screen import closing, things
from warumpire.games.raid.screen.in_step import closing_in_step
from warumpire.games.raid.screen.planning import MovePlan, perils_of
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import Group, RaidUnit
from warumpire.lengths import Length, cm
from warumpire.messages import _, _n
from warumpire.missions import events

ANYWHERE = 200


class RaidFigures(RaidSurvey):
    def __init__(self, play: RaidPlay) -> None:
        super().__init__(play.game, play.rules)
        self.play = play

    def place(self, troops: RaidUnit | Group, moves: Mapping[str, Move]) -> None:
        super().place(troops, moves)
        self._note_contacts(*self.members(troops))

    def _note_contacts(self, unit: RaidUnit) -> None:
        if self.game.parted:
            taken = {base.spot for base in self.others()}
            self.game.parted = [pair for pair in self.game.parted if taken.issuperset(pair)]
        enemies = self.enemies_of(unit)
        is_close = any(enemies.near(stand.base, TOUCH) for stand in unit.stands.values())
        for enemy in self.game.enemies_of(unit) if is_close or unit.engaged else ():
            self.game.engage(unit, enemy, bool(self.pairs_in_contact(unit.whole, enemy)))

    def slide(self, unit: RaidUnit, id: str, end: Base, start: Spot) -> None:
        self.place(unit, {id: Move.straight(start, end)})

    def push_back(self, unit: RaidUnit, id: str, end: Base) -> None:
        """It is disengaged, even from those whose bases it still touches."""
        start = unit.stands[id].base
        touching = (e for e in self.enemies_of(unit) if in_contact(start, e) and in_contact(end, e))
        self.game.parted += [(end.spot, enemy.spot) for enemy in touching]
        self.slide(unit, id, end, start.spot)

    def ask_to_move(
        self, group: Group, allowance: Length, rule: str, alongside: Mapping[str, Move] = {}
    ) -> list[Peril]:
        unit, planner = group.unit, MovePlan(self, group, allowance, rule, alongside)
        prompt = _("{unit}: up to {limit}", unit=unit.name, limit=allowance)
        must_move, stay = not planner.may_stay(), STAY
        if must_move:
            stay = STAY._replace(label=_("Just keep up") if alongside else _("Just close up"))
        moves = place(self.play, unit.side, unit.id, prompt, planner, stay)
        if must_move and not moves:
            key = f"{unit.id}/close-up"
            moves = worked_out(self.play, unit.side, key, planner.bases, planner.closed_up)
            text = _n(
                "{unit} closes up, as a move must end in cohesion.",
                "{unit} close up, as a move must end in cohesion.",
            )
            self.play.say("raid.cohesion", unit.does(text), unit.side)
        self.place(unit, moves)
        return perils_of(self, unit, moves, allowance.cm)

    def close(
        self, group: Group, target: RaidUnit, reach: Length, rule: str, escort: Group | None = None
    ) -> list[Peril]:
        unit, limit, advance = group.unit, reach.cm, rule == "raid.charge"

        def plan() -> dict[str, Move]:
            if self.is_split(unit):
                return closing_in_step(self, group, target, limit, advance, escort)
            return closing.Closing(self, group, target, limit).moves(advance)

        meeting = {base.spot for each in (group, target) for base in self.figures(each).values()}
        moves = worked_out(self.play, unit.side, f"{unit.id}/close", self.figures(unit), plan)
        self.game.parted = [pair for pair in self.game.parted if not meeting.issuperset(pair)]
        self.place(unit, moves)
        perils = perils_of(self, unit, moves, limit)
        if escort:
            perils += self.ask_to_move(escort, unit.move(self.rules), "raid.move", moves)
        return perils

    def take_off(self, unit: RaidUnit, ids: list[str]) -> None:
        events.lose_figures(self.play, self.game.objectives(self.rules), unit, len(ids), ids)
        unit.last_seen = unit.stands[ids[-1]].base if ids else unit.last_seen
        self.remove(unit, ids)
        self._note_contacts(unit)

    def raise_one(self, unit: RaidUnit) -> bool:
        """In cohesion and out of contact, if there is room."""
        drill, blank = self.drill(unit), self.blank(unit)
        id = next(id for n in range(1, 100) if (id := unit.figure(n)) not in unit.stands)
        for friend in drill.standing or ([unit.last_seen] if unit.last_seen else []):
            if placed := formation.set_down([blank], friend.spot, friend.facing, drill):
                self.place(unit, {id: Move.none(placed[0])})
                return True
        return False

    def row(self, boat: str) -> list[RaidUnit]:
        game, hull = self.game, self.terrain.pieces[boat]
        moves, berth = things.rowing(self, hull) or {}, things.next_berth(self, hull)
        aboard = [
            token for token in game.tokens.values() if not token.at[2] and hull.holds(token.at[:2])
        ]
        game.berths[boat] = berth
        (x, y), (to_x, to_y) = hull.middle, self.terrain.pieces[boat].middle
        for token in aboard:
            token.at = token.at[0] + to_x - x, token.at[1] + to_y - y, 0
        for unit in game.units.values():
            self.place(unit, {id: move for id, move in moves.items() if id in unit.stands})
        for unit in game.units.values():
            self._note_contacts(unit)
        return [unit for unit in game.units.values() if moves.keys() & unit.stands.keys()]

    def settle(self) -> list[Fall]:
        """After scenery has gone, or come back, everything goes to where it can be.

        That is down from a floor, and to the nearest dry ground from a bridge or a boat.
        """
        terrain, falls = self.terrain, []
        for unit in self.game.units.values():
            for id, stand in unit.stands.items():
                if terrain.objection(base := stand.base):
                    others = closing.all_but(self, unit, id)
                    if end := closing.landing(self, unit, base, others, ANYWHERE):
                        self.slide(unit, id, end, base.spot)
                    height = round(base.z - stand.base.z, 3)
                    falls += [Fall(unit.these(id), cm(height))] * (height > 0)
        for token in self.game.tokens.values():
            lying = Base(*token.at)
            token.at = next(closing.outwards(terrain, lying, ANYWHERE), lying).spot
        return falls
