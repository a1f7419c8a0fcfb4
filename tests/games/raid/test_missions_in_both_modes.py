"""The same events, at a real table and on screen, keep the same books and give the same score."""

import pytest

from scripts import soak
from tests.playing import Players, Table
from warumpire.board.shapes import centre
from warumpire.board.terrain import terrain_of
from warumpire.engine.history.going_back import RecordPlace
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.games.raid.bots.objectives import _beside
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.state import Activation, RaidStand
from warumpire.scenario.survey import places_in, zones_of

both_modes = pytest.mark.parametrize("mode", ["table", "screen"])


class Mission(Table):
    """One that ships, in its first turn. Both sides' secret mission is to keep the general."""

    def __init__(self, id, mode="table"):
        super().__init__(f"raid/{id}", mode=mode, light=False, house={"raid.real-cards": True})
        self.on_screen = mode == "screen"

        def begin(game):
            game.turn, game.holder, game.queue = 1, next(iter(game.sides)), []
            for side in game.sides.values():
                side.mission = 6
            for unit in game.units.values() if self.on_screen else ():
                [(zone, level), *_] = zones_of(game.mission, unit.side, game.edges[unit.side], 15)
                places = places_in(terrain_of(game.layout), zone, level)
                self._stand(game, unit, places[len(places) // 2])

        self._from("turn-end", begin)

    def _from(self, stage, change=lambda game: None):
        step = self.match.step
        game = thawed(self.match.ruleset.state, frozen(self.state))
        game.stage = stage
        change(game)
        step.snapshot, step.records[:] = frozen(game), []
        self.match.go_back(RecordPlace(step.number, 0))
        return self

    def _stand(self, game, unit, near):
        """As close to a spot as there is room."""
        survey, unit.stands = RaidSurvey(game, self.match.rules), {}
        x, y, z = near
        steps = sorted(((a, b) for a in range(-27, 28, 3) for b in range(-27, 28, 3)), key=_far)
        for id, blank in survey.due(unit).items():
            taken = [s.base for each in game.units.values() for s in each.stands.values()]
            bases = (blank.placed((x + a, y + b, z)) for a, b in steps)
            free = (b for b in bases if not survey.terrain.objection(b))
            base = next(b for b in free if all(_far((b.x - t.x, b.y - t.y)) > 2.9 for t in taken))
            unit.stands[id] = RaidStand(base)

    def _spot(self, game, id):
        if token := game.tokens.get(id):
            return token.at
        terrain = RaidSurvey(game, self.match.rules).terrain
        if area := game.mission.areas.get(id):
            x, y = centre(area.outline)
            places = places_in(terrain, area.outline, area.level)
            return min(places, key=lambda at: _far((at[0] - x, at[1] - y)))
        return _beside(game.layout, terrain.pieces[id])[0]

    def select(self, unit, at):
        """The unit has got to a target or an area, and is about to take an order."""

        def arrive(game):
            game.pair = [Activation(side=game.units[unit].side, units=[unit], orders=2)]
            if self.on_screen:
                self._stand(game, game.units[unit], self._spot(game, at))

        return self._from("order", arrive)

    def order(self, unit, at, *answers):
        """Every die is a 6."""
        self.select(unit, at).dice.extend([6] * 5)
        self.answer(*answers)
        while self.asked["rule"] in {"raid.interact", "raid.ignite"}:
            self.answer(self.asked["suggestions"][0])
        self.dice.clear()
        return self

    def reach(self, unit, area):
        return self.order(unit, area, "move").answer("stay" if self.on_screen else {"yes": True})

    def burn(self, unit, piece, at=None):
        direct = f"interact:ignite:{piece}"
        is_offered = direct in self.select(unit, at or piece).options
        picked = ["interact:ignite", {"piece": f"piece:{piece}"}]
        self.order(unit, at or piece, *([direct] if is_offered else picked))
        self.correct(piece, structure=0)
        return self

    @property
    def ends_early(self):
        return self._from("turn-end").answer("next").state.stage == "score"

    def score(self):
        if not self.state.result:
            self.act("umpire", "stop")
        return {id: side.victory_points for id, side in self.state.sides.items()}


def _far(step):
    return max(map(abs, step)) + sum(map(abs, step)) / 100


@pytest.mark.parametrize("id", [id for id in soak.MISSIONS if id.startswith("raid/")])
def test_each_mission_is_played_at_a_table_to_a_score(id):
    """From the start of its last turn, to be quick."""
    table = Table(id).until("Select a unit")
    table.correct("game", turn=table.state.last_turn(table.match.rules.turns))
    Players(3).finish(table)
    judged = [line for line in table.told("raid.missions") if "aim" in line["arguments"]]
    assert {line["arguments"]["aim"] for line in judged} == {
        str(each.text) for each in table.state.mission.objectives
    }


@both_modes
def test_escaped_figures_win_escape_and_are_no_casualties(mode):
    table = Mission("escape", mode).reach("prisoners-unit-2", "way-out")
    assert (table.state.escaped, table.ends_early) == ({"prisoners-unit-2": 3}, False)
    assert table.reach("prisoners-unit-3", "way-out").ends_early
    assert table.score() == {"prisoners": 4, "watch": 1}


@both_modes
def test_an_escape_can_be_entered_by_hand_and_taken_back(mode):
    table, unit = Mission("escape", mode), "prisoners-unit-2"
    table.correct("objective-1", **{f"escaped-{unit}": 3})
    assert (table.state.units[unit].figures, table.state.units[unit].stands) == (0, {})
    table.correct(unit, figures=3)
    assert table.card("objective-1")[f"escaped-{unit}"] == 0
    assert table.score() == {"prisoners": 1, "watch": 4}


@both_modes
def test_murder_ends_with_the_turn_in_which_the_magistrate_dies(mode):
    table = Mission("murder", mode)
    [magistrate] = (unit for unit in table.state.units.values() if unit.character)
    table.correct(magistrate.id, figures=0)
    assert table.ends_early
    assert table.score() == {"assassins": 5, magistrate.side: 1}


THIEF = "thieves-unit-1"


@both_modes
def test_the_scroll_is_picked_up_and_brought_to_the_landing(mode):
    table = Mission("steal-the-scroll", mode).order(THIEF, "scroll", "interact:take:scroll")
    assert (table.card("token-scroll"), table.ends_early) == ({"carried_by": THIEF}, False)
    assert table.reach(THIEF, "landing").ends_early
    assert sorted(table.score().items(), key=lambda each: -each[1])[0] == ("thieves", 4)


@both_modes
@pytest.mark.parametrize("mishap", [{"figures": 0}, {"fleeing": True}])
def test_the_scroll_is_dropped_by_a_bearer_who_is_lost_or_flees(mode, mishap):
    table = Mission("steal-the-scroll", mode).order(THIEF, "scroll", "interact:take:scroll")
    table.correct(THIEF, **mishap)
    assert table.card("token-scroll") == {"carried_by": "nobody"}


@both_modes
def test_a_token_can_be_handed_over_brought_home_and_put_back_by_hand(mode):
    table, home = Mission("steal-the-scroll", mode), "done-thieves:scroll"
    table.correct("token-scroll", carried_by=THIEF)
    table.reach(THIEF, "landing")
    assert (table.card("objective-1"), table.card("token-scroll")) == ({home: True}, None)
    table.correct("objective-1", **{home: False})
    assert table.card("token-scroll") == {"carried_by": "nobody"}


@pytest.mark.parametrize(("falls", "bearer"), [(True, "nobody"), (False, "thieves-unit-2")])
def test_at_a_table_the_owner_says_whether_a_casualty_was_the_bearer(falls, bearer):
    table, unit = Mission("steal-the-scroll"), "thieves-unit-2"
    table.correct("token-scroll", carried_by=unit)
    table.correct("game", new_fire="hut")
    table._from("maintenance").answer({f"{unit}-beside": 1}, "outcome", {"wounds": 9})
    assert table.asked["fields"][0]["default"] is False
    assert table.answer({"yes": falls}).card("token-scroll") == {"carried_by": bearer}


@pytest.mark.parametrize(
    ("id", "unit"),
    [("escape", "watch-unit-1"), ("steal-the-scroll", THIEF), ("patrol", "red-unit-1")],
)
def test_a_move_that_could_achieve_nothing_brings_no_question(id, unit):
    table = Mission(id)
    assert (
        table.order(unit, next(iter(table.state.mission.areas)), "move").asked["kind"] == "choice"
    )


@both_modes
def test_two_gates_are_unbarred_or_burnt(mode):
    table, unit = Mission("open-the-gates", mode), "infiltrators-unit-1"
    table.order(unit, "postern", "interact:do:postern")
    assert (table.state.toggled, table.ends_early) == (["postern"], False)
    assert table.burn(unit, "inner-gate").ends_early
    assert table.score()["infiltrators"] == 4


@both_modes
def test_a_gun_that_its_own_side_burns_is_as_good_as_spiked(mode):
    table = Mission("disable-the-artillery", mode)
    gunners = table.state.enemy("sally")
    table.order("sally-unit-1", "west-gun", "interact:do:west-gun")
    assert not table.burn(f"{gunners}-unit-1", "east-gun").ends_early
    assert table.score() == {"sally": 4, gunners: 1}


@both_modes
def test_the_temple_is_lost_with_its_second_hall(mode):
    table = Mission("burn-the-temple-down", mode)
    assert not table.burn("raiders-unit-1", "west-hall").ends_early
    assert table.burn("raiders-unit-1", "east-hall").ends_early
    assert table.score() == {"raiders": 4, table.state.enemy("raiders"): 1}


@both_modes
def test_nobody_scores_for_the_deck_of_a_ship_that_has_burnt(mode):
    table = Mission("on-board", mode)
    deck = centre(table.state.mission.areas["deck"].outline)
    [ship] = (
        p.id for p in table.state.pieces() if p.kind == "ship" and p.holds(deck) and p.height < 6
    )
    assert set(table.burn("boarders-unit-1", ship, at="deck").score().values()) == {1}


def test_at_a_table_a_boat_is_rowed_and_may_bring_a_token_home():
    table, unit = Mission("sea-raid"), "pirates-unit-1"
    table.correct("token-silk", carried_by=unit)
    table.order(unit, "west-boat", "interact:row:west-boat").answer({"yes": True})
    assert table.state.has_done("pirates", "silk")


def test_at_a_table_any_named_piece_or_any_kind_can_be_lit():
    table = Mission("escape")
    [gaol] = (piece.id for piece in table.state.pieces() if piece.name == "gaol")
    table.select("watch-unit-1", gaol).answer("interact:ignite")
    offered = {choice["id"] for choice in table.asked["fields"][0]["choices"]}
    assert offered >= {f"piece:{gaol}", "bridge", "wood"}
