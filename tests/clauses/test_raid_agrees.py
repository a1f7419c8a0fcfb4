"""The same dice and measurements give the same outcome at the desk, at a table and on screen."""

from math import ceil

from hypothesis import given, settings
from hypothesis.strategies import booleans, integers, lists, sampled_from

from tests.asking import outcome
from tests.clauses.clauses import MODES, SCREEN, by_tape, on_screen
from tests.clauses.raid_games import (
    FAR,
    FRIEND,
    HERO,
    INN,
    PUSH,
    TRIO,
    Clash,
    entered,
    fallen,
    leapt,
    shot,
    struck,
    won,
)
from tests.mapping import R, RaidTable, W, unit, wall
from warumpire.app.rules.catalogue import origins
from warumpire.plugins.installed import GAMES
from warumpire.rulings.origins import Origin

NO_COUNTERPART = {
    "raid.contact": "Nobody says how two bases meet: players count, or the app squares them up.",
}
COMPARED = set()

FACE = integers(1, 6)
FACES = lists(FACE, min_size=8, max_size=8)
HEIGHT = integers(7, 30).map(lambda halves: halves / 2)
RANK = sampled_from(["warrior", "elite", "hero"])
ORDER = sampled_from(["move", "shelter", "charge", "shoot", "move", "shelter", "run", "attack"])


def agrees(*rules, **strategies):
    COMPARED.update(rules)
    return lambda test: settings(max_examples=10)(given(**strategies)(test))


def test_each_ruling_of_the_supplement_is_compared_here_or_has_no_counterpart_in_play():
    ours = {each.id for each in GAMES["raid"].rulings if origins()[each.id] is Origin.SUPPLEMENT}
    assert sorted([*COMPARED, *NO_COUNTERPART]) == sorted(ours)


def body(is_creature, armour):
    return {"rank": "creature" if is_creature else "hero", "equipment": ["armour"] * armour}


@agrees("raid.fall", height=HEIGHT, faces=FACES, creature=booleans(), armour=integers(0, 1))
def test_a_fall(height, faces, creature, armour):
    dice = faces[: ceil(height / 5)]
    desk = outcome("raid.fall", dice, height=height, creature=creature, armour=armour)
    for mode in MODES:
        assert fallen(mode, height, faces, **body(creature, armour)).harm(R)[1] == 1 + desk.wounds


@agrees("raid.leap", height=HEIGHT, faces=FACES, creature=booleans(), armour=integers(0, 1))
def test_a_leap(height, faces, creature, armour):
    dice = faces[: ceil(height / 5) * (height > 5)]
    desk = outcome("raid.leap", dice, height=height, creature=creature, armour=armour)
    for mode in MODES:
        game, left = leapt(mode, height, faces, **body(creature, armour))
        assert (game.harm(W)[1], left) == desk


@agrees("raid.ignite", faces=lists(FACE, min_size=2, max_size=3))
def test_setting_a_fire(faces):
    figures = unit(*((26 + 3 * n, 49.5) for n in range(len(faces))))
    for mode in MODES:
        game = Clash(mode, [figures], FAR, INN).rolling(*faces)
        game.do(by_tape("interact:ignite"), by_tape(piece="piece:inn"), by_tape("ok"))
        game.do(on_screen("interact:ignite:inn"))
        assert bool(game.state.fires) == outcome("raid.ignite", faces, figures=len(faces)).alight


@agrees(
    "raid.fire", faces=FACES, far=sampled_from([None, None, 0.5, 3, 3.1]), armour=integers(0, 1)
)
def test_three_phases_in_or_near_a_fire(faces, far, armour):
    figure = unit((30, 43 if far is None else 49.25 + far), **body(False, armour))
    is_near = far is None or far <= 3
    for mode in MODES:
        game, wounds = Clash(mode, [figure], FAR, INN).alight(), 0
        for phase, face in enumerate(faces[:3], 1):
            dice, place = [face] * is_near, {"distance": far} if far else {"phases_inside": phase}
            wounds += outcome("raid.fire", dice, armour=armour, **place).wounds
            told = {"beside": int(is_near)} if far else {"0": int(phase == 1)}
            assert game.maintained(*dice, **told).harm(W) == (0, wounds)


@agrees("raid.burn-down", structure=integers(1, 8), faces=FACES)
def test_burning_down(structure, faces):
    for mode in MODES:
        game, phases = Clash(mode, [unit((70, 70))], FAR, INN).alight(), 0
        game.correct("inn", structure=structure)
        while game.state.burning():
            game.maintained(faces[phases])
            phases += 1
        assert outcome("raid.burn-down", faces[:phases], structure=structure).phases == phases


@agrees("raid.enter-fire", honour=integers(1, 6), face=FACE)
def test_entering_a_fire(honour, face):
    desk = outcome("raid.enter-fire", [face], honour=honour)
    assert [entered(mode, face, honour=honour).is_inside() for mode in MODES] == [desk.enters] * 2


@agrees(
    "raid.casualties",
    rank=RANK,
    touching=integers(1, 2),
    wounds=integers(1, 4),
    markers=integers(0, 1),
)
def test_casualties_in_a_melee(rank, touching, wounds, markers):
    desk = outcome(
        "raid.casualties", rank=rank, in_contact=touching, wounds=wounds, markers=markers
    )
    for mode in MODES:
        assert struck(mode, touching, wounds, markers, rank=rank).harm(R) == desk[:2]


@agrees("raid.wounds", rank=RANK, book=integers(1, 3), wounds=integers(2, 4))
def test_the_extra_wound(rank, book, wounds):
    each = outcome("raid.wounds", rank=rank, book_wounds=book).wounds
    for mode in MODES:
        removed, _ = struck(mode, 1, wounds, rank=rank, book_wounds=book).harm(R)
        assert removed == (wounds >= each)


@agrees(
    "raid.skirmishers", far=integers(10, 60), faces=lists(integers(3, 6), min_size=2, max_size=2)
)
def test_shooting_at_open_formation(far, faces):
    band = ("short", "mid", "long")[(far - 1) // 20]
    modifier = outcome("raid.skirmishers", band=band).modifier - (band == "long")
    hits = sum(face + modifier >= 4 for face in faces)
    dice = [*faces, *[6] * hits]
    assert outcome("raid.shoot", dice, figures=1, range=far, target_rank="hero").wounds == hits
    assert [shot(mode, far, faces).harm(R)[1] for mode in MODES] == [hits] * 2


@agrees("raid.push", far=integers(0, 24).map(lambda quarters: quarters / 4), is_wall=booleans())
def test_a_push_towards_a_wall_or_another_enemy(far, is_wall):
    desk = outcome("raid.push", **{"blocked_after" if is_wall else "enemy_after": far})
    pieces = [wall((0, 43.75 - far), (60, 43.75 - far))] * is_wall
    friends, is_met = [unit((30, 41.5 - far))] * (not is_wall), not is_wall and far <= 5
    for mode in MODES:
        game = won(mode, *pieces, friends=friends)
        game.do(by_tape(f"push:{FRIEND}" if is_met else "push"), PUSH[1])
        assert game.unit(R).foes == [FRIEND] * (desk.ends == "engaged")
        assert mode != SCREEN or is_met or game.spots(R) == [(30, 45 - desk.moved_cm, 0)]


@agrees("raid.cohesion", gap=sampled_from([1, 2.5, 2.51, 5, 5.01]), loose=booleans())
def test_cohesion_which_at_a_table_is_left_to_the_tape(gap, loose):
    game = Clash(SCREEN, [TRIO | {"keywords": ["skirmishers"] * loose}], FAR).do("move")
    shown = game.preview({"figures": [[27.5 - gap, 50], [30, 50], [33, 50]]})
    assert shown.legal == outcome("raid.cohesion", gap=gap, skirmishers=loose).in_cohesion


@agrees("raid.multiple-orders", first=ORDER, second=ORDER, orders=sampled_from([2, 2, 3, 1]))
def test_two_orders_at_once(first, second, orders):
    desk = outcome("raid.multiple-orders", first=first, second=second, orders=orders)

    def takes(game, order):
        offered = [id for id in game.options if id in {order, f"{order}:{R}"}]
        return bool(offered and game.do(*offered))

    for mode in MODES:
        game = Clash(mode, [TRIO | {"equipment": ["bow"]}], [unit((30, 40))], orders=orders)
        assert all(takes(game, order) for order in ("split", first, second)) == desk.allowed


@agrees("raid.lead", orders=integers(1, 2), units=integers(1, 3))
def test_leading(orders, units):
    desk = outcome("raid.lead", orders=orders, units=units, distance=10)
    troops = {f"white-unit-{n + 2}": unit((30 + 3 * n, 52)) for n in range(units)}
    for mode in MODES:
        game = Clash(mode, [HERO, *troops.values()], FAR, orders=orders, fresh=troops).do("lead")
        [question] = game.match.pending.values()
        is_led = set(troops) < set(game.state.pair[0].units)  # a table is not asked about just one
        assert (is_led or question.accepts(dict.fromkeys(troops, True))) == desk.allowed


@agrees("raid.table", depth=integers(87, 92))
def test_the_size_of_the_table(depth):
    desk = outcome("raid.table", width=90, depth=depth)
    for mode in MODES:
        game = RaidTable([], [], mode=mode, table=[90, depth]).rolling(6).restage("strategy")
        assert (not game.told("raid.table")) == desk.big_enough
