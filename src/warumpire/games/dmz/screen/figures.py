"""Putting figures down, moving them and taking them off, with the books kept in step."""

from collections.abc import Iterable, Mapping
from itertools import compress, count
from math import dist

from warumpire.board import formation
from warumpire.board.bases import Base, are_within
from warumpire.board.battlefield import Stand
from warumpire.board.formation import Move
from warumpire.board.shapes import Point
from warumpire.games.dmz.ground import DmzPlay, Troops, attach, set_apart
from warumpire.games.dmz.screen.country import man_at
from warumpire.games.dmz.screen.survey import DmzSurvey, bases, bases_of, figures_due
from warumpire.games.dmz.state import DmzSide, JumpOff
from warumpire.games.dmz.troops import DESTROYED, ROUTED, TABLE, Element, Leader, Team, Vehicle


def add_jump_off(side: DmzSide, at: Point, marker: int | None = None) -> None:
    taken = [site.id for site in side.sites]
    id = next(id for n in count(1) if (id := f"{side.id}-jump-off-{n}") not in taken)
    side.sites.append(JumpOff(id, man_at(at), marker))


class DmzFigures(DmzSurvey):
    def __init__(self, play: DmzPlay) -> None:
        super().__init__(play.game, play.rules)
        self.play = play

    def place(self, troops: Troops | Element, moves: Mapping[str, Move]) -> None:
        super().place(troops, moves)
        self.regroup(troops.side)

    def put_near(self, pieces: Iterable[Element], point: Point) -> None:
        """Whichever of their figures are missing go as near as there is room."""
        for piece in pieces:
            for id, blank in figures_due(piece).items():
                if id not in piece.stands:
                    piece.stands[id] = Stand(self._room(piece, blank, point))

    def hand_over(self, giver: Team, taker: Team) -> None:
        spare = [id for id in giver.stands if id not in figures_due(giver)]
        wanted = [id for id in figures_due(taker) if id not in taker.stands]
        for old, new in zip(spare, wanted, strict=False):
            taker.stands[new] = giver.stands.pop(old)
        self.regroup(taker.side)

    def _room(self, piece: Element, blank: Base, point: Point) -> Base:
        facing, anchor = self.heading(piece.side), (*point, 0)
        drill = self.footing(piece, ())._replace(others=self.others()).drill()
        if close := next(
            filter(drill.fits, formation.around(blank, anchor, facing, drill, 4)), None
        ):
            return close
        spots = sorted(self.country.spots, key=lambda spot: dist(spot[0], point))
        anywhere = (blank.placed((*at, 0), facing) for at, _ in spots)
        return next(filter(drill.fits, anywhere), blank.placed(anchor, facing))

    def regroup(self, side: str) -> None:
        """Which teams are with their squads, and which leaders with a team."""
        game = self.game
        teams = [team for team in game.teams_of(side, TABLE) if team.stands]
        squads: dict[str, list[Team]] = {}
        for team in teams:
            squads.setdefault(team.squad, []).append(team)
        squads.pop("", None)
        for own in squads.values():
            if len(own) == 1:
                own[0].apart = False
                continue
            core = self._core(own)
            for team in own:
                set_apart(self.play, team, team.id not in core)
        for leader in game.leaders_of(side, TABLE):
            company = self.team_of(leader)
            if leader.stands and leader.team != (company.id if company else ""):
                attach(self.play, leader, company)

    def _are_near(self, one: Element, other: Element) -> bool:
        return are_within(bases(one), bases(other), self.rules.nearby.cm)

    def _core(self, teams: list[Team]) -> set[str]:
        """The longest chain of them, and of equals the one that was with the squad."""
        loose, core = sorted(teams, key=lambda team: team.apart), set[str]()
        while len(loose) > len(core):
            chain = [loose.pop(0)]
            for team in chain:
                near = [self._are_near(team, each) for each in loose]
                chain += compress(loose, near)
                loose = [each for each, is_near in zip(loose, near, strict=True) if not is_near]
            core = max(core, {team.id for team in chain}, key=len)
        return core

    def team_of(self, leader: Leader) -> Team | None:
        """He stays with his team while he can, and prefers his own squad's."""
        own = self.game.teams.get(leader.team)
        is_first_choice = own and own.place == TABLE and leader.squad in {"", own.squad}
        if own and is_first_choice and self._are_near(leader, own):
            return own
        near = (t for t in self.game.teams_of(leader.side, TABLE) if self._are_near(leader, t))
        return min(
            near,
            key=lambda t: (
                bool(leader.squad) and t.squad != leader.squad,
                t.id != leader.team,
                self.gap(leader, t),
            ),
            default=None,
        )

    def tidy(self) -> None:
        changed = [piece for piece in self._in_doubt() if self._trim(piece)]
        for piece in changed:
            if piece.place == TABLE:
                self.put_near([piece], self._rallying_point(piece))
        for side in self.game.sides.values():
            if changed and any(piece.side == side.id for piece in changed):
                self.regroup(side.id)
            self._count_jump_offs(side)
        for token in (each for each in self.game.tokens.values() if each.bearer):
            if token.figure not in (stands := self.game.piece(token.bearer).stands):
                token.figure = next(iter(stands), "")

    def _in_doubt(self) -> list[Element]:
        """Men are numbered without gaps, so to count them mostly shows that all is well."""
        game = self.game
        teams = [
            team
            for team in game.teams.values()
            if team.specialists or len(team.stands) != (team.men if team.place == TABLE else 0)
        ]
        others = (*game.leaders.values(), *game.vehicles.values())
        return [*teams, *[each for each in others if len(each.stands) != (each.place == TABLE)]]

    def _trim(self, piece: Element) -> bool:
        """Whether its figures were not those that the books give it. A wreck stays where it is."""
        if isinstance(piece, Vehicle) and piece.place in {DESTROYED, ROUTED}:
            return False
        due = figures_due(piece) if piece.place == TABLE else {}
        if due.keys() == piece.stands.keys():
            return False
        gone = [id for id in piece.stands if id not in due]
        if piece.place in {TABLE, DESTROYED}:
            self.game.fallen += ((piece.side, *piece.stands[id].base.at) for id in gone)
        self.remove(piece, gone)
        return True

    def _rallying_point(self, piece: Element) -> Point:
        game = self.game
        squad = (
            game.in_squad(piece.squad, TABLE)
            if isinstance(piece, Team | Leader) and piece.squad
            else []
        )
        team = game.teams.get(piece.team) if isinstance(piece, Leader) else None
        friends = bases_of([piece, *filter(None, [team]), *squad])
        near = (*friends, *(site.base for site in self.usable(piece.side)))
        return near[0].at if near else self.on_edge(piece.side, self.layout.centre, 5)

    def _count_jump_offs(self, side: DmzSide) -> None:
        """Once play has begun, a correction may change their number."""
        if not self.game.phase:
            return
        del side.sites[side.jump_offs :]
        while len(side.sites) < side.jump_offs:
            x, y = self.layout.centre
            along = 8 * len(side.sites) % x
            add_jump_off(side, self.on_edge(side.id, (x + along, y + along % y), 2))
        if sum([site.held for site in side.sites]) != side.captured:
            for n, site in enumerate(sorted(side.sites, key=lambda site: not site.held)):
                site.held = n < side.captured
