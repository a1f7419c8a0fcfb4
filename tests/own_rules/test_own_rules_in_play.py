"""Own rules are bought, kept secret and used, in each game and each mode."""

import pytest

from tests.own_rules.writing import rule
from tests.playing import EXAMPLES, US, VC, Table, clan, dmz, firefight, paired, platoon
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import open_house
from warumpire.engine.match import views
from warumpire.errors import UmpireError
from warumpire.files import Source

DMZ, RAID = "dmz.own.trick", "raid.own.trick"
OURS, THEIRS = f"{US}-squad-1", f"{VC}-squad-1a"
OUR_DICE = [2, 3, 4, 5, 5]


def faults(force, house):
    report = desk.check(Source.of_text("force", force), {}, open_house(house))
    return [problem.rule for problem in report.problems], report.points


def offered(table, side, card=""):
    found = views.orders_of(table.match, side, card) if card else table.seen(side)["questions"][0]
    return [each["id"] for each in (found or {"options": []})["options"] if ".own." in each["id"]]


def claim(table, side, *faces):
    [id] = [id for id in table.claims(side) if ".own." in id]
    table.act(side, "claim", id=id)
    if table.seen()["proposal"]:
        table.act("umpire", "reply", agree=True)
    return table.answer(*faces)


def test_a_platoon_pays_for_one_within_its_limit_if_its_side_may():
    house = {DMZ: rule("leader", {"pin": True}, sides=["vc"], cost=3, limit=1)}
    assert faults(platoon("vc-local", "Trick"), house) == ([], 3)
    assert faults(platoon("vc-local", "trick", "trick"), house) == (["dmz.own-rules"], 6)
    assert faults(platoon("us-army", "trick"), house) == (["dmz.own-rules"], 3)


def test_a_trap_is_a_secret_until_it_is_sprung_on_a_move():
    trap = rule("enemy-moves", {"shock": 2, "pin": True, "morale": 1}, secret=True, uses=1)
    table = firefight((), ["trick"], house={DMZ: trap}).answer(OUR_DICE, f"2:{OURS}", "move")
    assert "Trick" not in str(table.view(US))
    claim(table, VC, [4])
    unit = next(table.state.units(US))
    assert (unit.shock, unit.pinned, table.state.sides[US].morale) == (2, True, 10)
    assert table.card(f"{VC}-support-trick-1", US) == {"used": True}
    assert {line["origin"] for line in table.told(DMZ)} == {"own"}


def test_one_for_deployment_is_not_offered_against_a_move():
    house = {DMZ: rule("enemy-deploys", {"remove": True})}
    table = firefight((), ["trick"], house=house).answer(OUR_DICE, f"2:{OURS}", "move")
    assert not [id for id in table.claims(VC) if DMZ in id]
    table = dmz((), ["trick"], house=house).answer(OUR_DICE, f"2:{OURS}")
    assert claim(table, VC, [6]).state.teams[f"{OURS}a"].place == "routed"


def test_a_leader_spends_an_initiative_and_the_table_is_asked_only_what_tells_on_the_dice():
    bands = {"bands": [{"beyond": 12, "add": -1}]}
    house = {DMZ: rule("leader", {"hits": 1}, roll=bands, only_if=["senior"], uses=2)}
    table = firefight(["trick"], house=house)
    table.correct(f"{US}-senior-1", place="table")
    table.answer(OUR_DICE, f"3:{OURS}-leader")
    assert offered(table, US) == []
    table.answer(f"4:{US}-senior-1")
    before = table.state.initiative
    table.answer(*offered(table, US))
    assert [field["name"] for field in table.asked["fields"]] == ["range", "cover"]
    table.answer({"range": "further", "cover": "hard"}, [5], [5])
    assert (table.state.teams[THEIRS].shock, table.state.initiative) == (1, before - 1)
    assert offered(table, US) == []  # until the next phase
    assert table.card(f"{US}-support-trick-1-uses", VC) == {"used": 1}


def test_a_unit_that_falls_back_as_it_is_fired_on_spoils_the_shot():
    house = {DMZ: rule("fired-on", {"move": 4}, affects="friend")}
    table = firefight((), ["trick"], house=house).answer(OUR_DICE, f"2:{OURS}", f"fire:{THEIRS}")
    assert table.asked["kind"] == "outcome"
    assert claim(table, VC, [4]).asked["rule"] == "dmz.activation"


def test_one_for_the_turns_end_needs_no_order():
    house = {DMZ: rule("turn-end", {"on": "1+", "shock": 1})}
    table = firefight(["trick"], house=house).answer([6, 6, 6, 1, 1], "end-phase")
    assert table.state.teams[THEIRS].shock == 1


@pytest.mark.parametrize("when", ["enemy-moves", "fired-on", "order", "leader", "enemy-deploys"])
def test_the_enemy_sees_the_same_game_whether_or_not_a_secret_one_was_bought(when):
    def seen(*supports):
        house = {DMZ: rule(when, {"pin": True}, secret=True)}
        table = firefight((), supports, house=house).answer(OUR_DICE, f"2:{OURS}", f"fire:{THEIRS}")
        table.answer({"shock": 1}, "end-phase", OUR_DICE, f"2:{THEIRS}")
        return table.view(US)

    assert seen("trick", "adjutant") == seen("adjutant")


@pytest.mark.parametrize("when", ["enemy-moves", "fired-on"])
def test_the_tracker_offers_a_secret_one_on_its_card_its_targets_and_in_its_list(when):
    forces = [platoon("us-army"), platoon("vc-local", "trick")]
    house = {DMZ: rule(when, {"shock": 3}, secret=True, uses=1)}
    table = Table("dmz/patrol", forces=forces, house=house, tracker=True).until("your phase")
    table.correct("game", active=US)
    for team in (f"{OURS}a", f"{OURS}b"):
        table.correct(team, place="table")
    card = f"{VC}-support-trick-1"
    assert [len(offered(table, VC, each)) for each in ("", card, f"{OURS}a")] == [1, 1, 1]
    assert offered(table, US) == offered(table, US, f"{OURS}a") == []
    table.send(VC, table.asked["id"], {"card": card, "option": offered(table, VC, card)[0]})
    assert next(table.answer([4]).state.units(US)).shock == 3


def party(*equipment):
    return clan(
        {"name": "Lord", "rank": "hero"},
        {"name": "Bows", "rank": "warrior", "figures": 5, "equipment": ["bow", *equipment]},
        {"name": "Spears", "rank": "warrior", "figures": 5},
    )


def raiding(written, red=(), white=()):
    return {
        "house": {RAID: written},
        "forces": {"red": party(*red), "white": party(*white)},
        "anyway": True,
    }


def test_a_unit_pays_for_each_figure_and_must_be_of_the_right_sort():
    plain = faults(party(), {})[1]
    assert faults(party("trick"), {RAID: rule("order", {"stun": 1}, points=2)})[1] == plain + 10
    for_heroes = {RAID: rule("order", {"stun": 1}, troops=["hero"])}
    assert "raid.own-rules" in faults(party("trick"), for_heroes)[0]


def test_a_smoke_bomb_is_unseen_until_it_shelters_its_unit():
    bomb = rule("fired-on", {"shelter": True}, affects="friend", secret=True, uses=1)
    table, bare = (
        paired("white-unit-2", **raiding(bomb, red)).answer("shoot:red-unit-2")
        for red in (["trick"], [])
    )
    assert table.view("white") == bare.view("white")
    claim(table, "red", [4])
    assert table.state.units["red-unit-2"].sheltered
    assert table.card("red-unit-2-trick", "white") == {"used": 1}


def test_an_order_of_ones_own_takes_an_order_and_wounds():
    table = paired("white-unit-2", **raiding(rule("order", {"wounds": 2}), white=["trick"]))
    table.answer(f"{RAID}:white-unit-2:red-unit-3", [4])
    [active] = (each for each in table.state.pair if each.side == "white")
    assert (table.state.units["red-unit-3"].figures, active.orders) == (4, 1)


def test_caltrops_end_the_activation_of_a_unit_that_moves():
    table = paired("white-unit-2", **raiding(rule("enemy-moves", {"pin": True}), red=["trick"]))
    claim(table.answer("move"), "red", [4])
    assert table.state.units["white-unit-2"].used


def test_one_for_deployment_is_asked_about_before_the_first_turn():
    table = Table("raid/patrol", **raiding(rule("enemy-deploys", {"stun": 1}), red=["trick"]))
    table.until("own rules", "red").answer(f"{RAID}:red-unit-2:white-unit-3")
    assert table.answer([4]).state.units["white-unit-3"].stun == 1


def test_raids_tracker_shows_a_secret_one_to_its_owner_alone():
    request = raiding(rule("order", {"stun": 1}, secret=True), red=["trick"])
    table = Table("raid/patrol", tracker=True, **request).until("Turn 1")
    cards = ("", "red-unit-2", "red-unit-2-trick", "white-unit-3")
    assert [len(offered(table, "red", card)) for card in cards] == [3, 3, 3, 1]
    assert not any(offered(table, "white", card) for card in cards)


def test_a_raid_force_with_an_own_rule_is_not_legal_while_own_rules_are_off():
    house = (EXAMPLES / "smoke-bomb.toml").read_text(encoding="utf-8")
    hero = {"rank": "hero", "equipment": ["smoke-bomb"]}
    force = clan(hero, *[{"rank": "warrior", "figures": 3}] * 2)
    Table("raid/patrol", house=house, forces=[force])
    with pytest.raises(UmpireError, match="is off"):
        Table("raid/patrol", house=f"{house}\n[raid]\nuse-own-rules = false", forces=[force])
