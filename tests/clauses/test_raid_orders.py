import pytest

from tests.asking import refusal
from tests.clauses.clauses import MODES, SCREEN, TABLE, by_tape, on_screen, plays
from tests.clauses.raid_games import FAR, FRIEND, HERO, INN, TRIO, Clash, roof
from tests.mapping import R, W, unit
from warumpire.board.bases import widest_link

both_modes = pytest.mark.parametrize("mode", MODES)
FOUR = unit((30, 49.5), (27, 52.5), (30, 52.5), (33, 52.5))
ENEMY_IN_FRONT = [unit((27, 47.5))]
"""In contact with the first of `TRIO`."""


def is_in_cohesion(game):
    return widest_link([stand.base for stand in game.unit(W).stands.values()]) <= 2.5


@plays("raid.lead", "raid.orders-no-lead")
def test_a_hero_leads_a_unit_which_then_cannot_take_two_orders_at_once(mode):
    game = Clash(mode, [HERO, TRIO | {"spots": FOUR["spots"][1:]}], FAR, fresh=[FRIEND])
    assert "split" not in game.do("lead", on_screen("ok")).options
    assert "split" not in game.do("shelter", "shelter").options
    assert game.do("shelter").unit(FRIEND).sheltered
    assert game.do("done").unit(FRIEND).used
    return game


@plays("raid.orders-two", "raid.orders-different", "raid.orders-no-run", "raid.orders-spent")
def test_two_different_single_orders_take_all_that_the_unit_has(mode):
    assert "split" not in Clash(mode, [TRIO], FAR, orders=1).options
    game = Clash(mode, [TRIO], FAR, orders=3)
    assert "run" in game.options
    assert "run" not in game.do("split").options
    assert {"run", "shelter", "split"}.isdisjoint(game.do("shelter").options)
    assert game.do("move", on_screen("stay")).unit(W).used
    return game


@plays("raid.example-shelter-and-interact", "raid.orders-declared")
def test_three_shelter_while_the_fourth_tries_the_door(mode):
    gate = {"kind": "gate", "id": "door", "line": [[27, 48], [33, 48]], "shut": True}
    game = (
        Clash(mode, [FOUR], FAR, gate).rolling(4).split("shelter", (2, 3, 4), "interact:door:door")
    )
    [roll] = [each["faces"] for each in game.told("raid.interact") if each["kind"] == "roll"]
    assert (list(roll), game.state.toggled) == ([4], ["door"])
    assert (game.unit(W).sheltered, game.unit(W).used) == (True, True)
    return game


@pytest.mark.parametrize("gap", [6, 12, 14])
@plays("raid.example-charge-and-move")
def test_two_charge_while_the_third_moves_and_then_they_fight(mode, gap):
    enemy = unit((27, 47.5 - gap), (30, 47.5 - gap), (33, 47.5 - gap))
    game = Clash(mode, [TRIO], [enemy]).rolling(4).split(f"charge:{R}", (1, 2), "move")
    game.do(on_screen({"to": [33, 50 - gap + 2]}), by_tape(own=2, enemy=2))
    rules = [each["rule"] for each in game.seen()["log"]]
    assert rules.index("raid.move") < rules.index("raid.attack-roll")
    assert game.told("raid.attack-roll", role="attacker", n=4)
    assert (game.unit(W).foes, game.unit(W).used) == ([R], True)
    assert mode == TABLE or is_in_cohesion(game)
    return game


@plays("raid.orders-cohesion")
def test_neither_group_may_leave_the_other(mode):
    game = Clash(mode, [TRIO], [unit((27, 34))]).rolling(6).split(f"charge:{R}", (1,), "shelter")
    if mode == TABLE:
        assert game.told("raid.multiple-orders")[-1]["kind"] == "reason"
        game.do("short")
    assert game.unit(W).foes == []
    assert mode == TABLE or is_in_cohesion(game)
    return game


@pytest.mark.parametrize(("gap", "chargers"), [(16, (1, 2)), (15, (2,)), (12, (1, 3))])
def test_on_screen_the_rest_can_always_keep_up_with_the_charge_that_is_made(gap, chargers):
    game = Clash(SCREEN, [TRIO], [unit((30, 47.5 - gap))]).rolling(6)
    assert is_in_cohesion(game.split(f"charge:{R}", chargers, "move").do("stay"))
    assert all(y < 45 for _, y, _ in game.spots(W))


@both_modes
@pytest.mark.parametrize(
    ("shelterers", "counts"), [((2, 3, 4), True), ((1, 2), True), ((1,), False)]
)
def test_which_order_is_named_first_changes_nothing(mode, shelterers, counts):
    movers = {1, 2, 3, 4} - {*shelterers}
    for named in (("shelter", shelterers, "move"), ("move", movers, "shelter")):
        game = Clash(mode, [FOUR], FAR).split(*named).do(on_screen("stay"))
        assert game.unit(W).sheltered == counts


@both_modes
def test_the_free_figures_of_an_engaged_unit_take_an_order_of_their_own(mode):
    game = Clash(mode, [TRIO], ENEMY_IN_FRONT).rolling()
    assert "shelter" not in game.options
    game.split(f"attack:{R}", (1,), "shelter")
    assert game.unit(W).sheltered
    assert game.told("raid.attack-roll", role="attacker", n=2)


def test_on_screen_a_figure_in_contact_cannot_take_it():
    game = Clash(SCREEN, [TRIO], ENEMY_IN_FRONT)
    assert "cannot carry that order out" in refusal(game.split, "move", (1,), f"attack:{R}")


@both_modes
@pytest.mark.parametrize(("face", "foes"), [(1, []), (6, [R])])
def test_free_figures_move_whether_or_not_the_others_break_off(mode, face, foes):
    game = Clash(mode, [TRIO], ENEMY_IN_FRONT).rolling(face).split("disengage", (1,), "move")
    assert game.do(on_screen({"to": [30, 60]})).unit(W).foes == foes
    assert game.told("raid.move")


@both_modes
def test_half_a_unit_that_disengages_leaves_the_rest_in_contact(mode):
    game = Clash(mode, [TRIO], [unit((27, 47.5), (30, 47.5))])
    game.correct(W, stun=1)
    game.rolling().split("disengage", (1,), "regroup")
    assert game.do(by_tape(yes=True), on_screen({"to": [27, 53]})).unit(W).foes == [R]


@both_modes
def test_only_the_figures_that_reload_or_shoot_are_loaded_or_unloaded(mode):
    gunners = TRIO | {"equipment": ["firearm"]}
    game = Clash(mode, [gunners], [unit((30, 40))])
    game.correct(W, unloaded=True)
    assert game.split("reload", (1,), "shelter").unit(W).loaded == 1
    game = Clash(mode, [gunners], [unit((30, 40))]).rolling()
    game.correct(W, unloaded=True, still_loaded=1)
    game.split("reload", (1,), f"shoot:{R}").do(by_tape(range="up-to-15cm"))
    assert game.told("raid.attack-roll", n=2)
    assert game.unit(W).loaded == 1


@both_modes
def test_an_opportunity_charge_meets_the_leaps_on_its_way(mode):
    game = Clash(mode, [unit((30, 38))], [unit((28.5, 44, 6))], roof(6), fresh=[R])
    game.do("move", on_screen("stay")).rolling(5).act("red", "claim", id=f"charge:{R}:{W}")
    assert game.do(by_tape(leaps=True), by_tape(height=6)).told("raid.leap", height="6 cm", n=2)


def test_at_a_table_an_opportunity_charge_must_brave_a_fire():
    game = Clash(TABLE, [TRIO], FAR, INN, fresh=[R]).alight().do("move").rolling()
    game.act("red", "claim", id=f"charge:{R}:{W}")
    assert [stay.unit for stay in game.do({"into-fire": True}).state.stays] == [R]


@pytest.mark.parametrize(("north", "is_asked"), [(40, True), (20, False)])
def test_the_computer_waits_for_a_player_who_could_charge(north, is_asked):
    request = {"bots": {"white": "greedy"}}
    game = Clash(SCREEN, [HERO], [unit((30, north))], fresh=[R], request=request).do("move", "stay")
    assert (game.options == [f"charge:{R}:{W}", "pass"]) == is_asked
    if is_asked:
        assert (game.do("pass").asked["side"], game.claims("red")) == ("white", [])
