"""Two games that differ only in a secret send everyone else the same bytes."""

import json
import random
from itertools import count

import pytest
from pydantic_core import to_json

from tests.asking import refusal
from tests.patrolling import GUN, SENIOR, Contact, Game, V, area, row, spots
from tests.playing import US, VC, Table, dmz, platoon, raid
from warumpire import UmpireError
from warumpire.app.play.roll_odds import prospects
from warumpire.dice import random_faces
from warumpire.engine.match import views
from warumpire.languages import ENGLISH
from warumpire.web.regions import Regions

MINED = {"option": "entrenchment", "claymores": 1}


class Onlooker:
    """All that one seat is sent, on a connection that stays open."""

    def __init__(self, table, seat):
        self.table, self.seat, self.page = table, seat, Regions(None)

    def hears(self, probes):
        view = self.table.view(self.seat)
        extras = {"id": "id", "phone": self.seat, "host": False, "rematch": None, "campaigns": {}}
        drawn = self.page.changed_by(view | extras | {"log": view["log"][-4:]})
        sheets = [views.markers_of(card) for card in views.cards_for(self.table.match, self.seat)]
        asked = views.questions_for(self.table.match, self.seat).values()
        odds = [prospects(q.stakes) for q in asked if getattr(q, "stakes", None)]
        refused = [refusal(self.table.act, self.seat, **probe) for probe in probes]
        return to_json([view, drawn, ENGLISH.rendered(sheets), odds, refused, self.tries(view)])

    def tries(self, view):
        """What it is shown of each option, of each unit on the board, and of some places."""
        shown = []
        for asked in view["questions"] if view["board"] else ():
            question = self.table.match.pending[asked["id"]]
            tries = [{"option": each["id"]} for each in asked["options"] if each["previewed"]]
            tries += [{"on": id} for id in sorted({m["unit"] for m in view["board"]["models"]})]
            if asked["kind"] == "place":
                tries = [None, spots(*row(50, 60, len(asked["figures"])))]
            previews = filter(None, map(question.preview, tries))
            shown += [repr(p._replace(stakes=p.stakes and p.stakes.situation)) for p in previews]
        return shown


def play_twins(twins, keeper, probes, seed, moves=70):
    """Both get the same answers, and none that could use the secret."""
    pick, other = random.Random(seed).choice, twins[0].state.enemy(keeper)
    onlookers = [[Onlooker(t, seat) for t in twins] for seat in (other, "spectator", "shared")]
    assert twins[0].view(keeper) != twins[1].view(keeper)
    for _ in range(moves):
        for one, twin in onlookers:
            assert one.hears(probes) == twin.hears(probes)
        claims = [claim["id"] for claim in twins[0].seen(other)["claims"] if not claim["late"]]
        if claims and pick(range(8)) == 0 and "duel" not in (claim := pick(claims)):
            for table in twins:
                table.act(other, "claim", id=claim)
            continue
        first, second = (table.asked["suggestions"] for table in twins)
        answer = pick([each for each in first if each in second])
        for table in twins:
            table.answer(answer)


@pytest.mark.slow
@pytest.mark.parametrize("light", [pytest.param(True, marks=pytest.mark.thorough), False])
@pytest.mark.parametrize(
    ("keeper", "bought"),
    [
        (VC, ["booby-trap"]),
        (VC, ["ambush", "sniper", "extra-squad", "truck", "medic", "entrenchment"]),
        (US, [MINED, {"option": "ambush", "claymores": 2}, "m48", "fire-support"]),
        (US, [{"option": "medic", "notes": "He has a radio"}]),
    ],
)
def test_supports_that_have_not_been_used_cannot_be_told_from_none(keeper, bought, light):
    lists = [{"ours": each} if keeper == US else {"theirs": each} for each in (bought, [])]
    probes = [
        {"action": "correct", "card": f"{keeper}-support-{name}-1", "marker": "used", "value": 1}
        for name in ("boobytrap", "ambush", "m48")
    ]
    probes += [
        {"action": "claim", "id": "booby-trap"},
        {"action": "use", "id": f"{keeper}-secret-1"},
    ]
    play_twins([dmz(**each, light=light) for each in lists], keeper, probes, seed=len(bought))


CLOSE = {US: [(30, 80), (60, 80), (90, 80)], VC: [(30, 40), (60, 40), (90, 40)]}


def on_screen(placed=(), **given):
    """Two platoons about to deploy, in sight of each other and with cover to hand."""
    jungle = area("jungle", 0, 30, 120, 50), area("jungle", 0, 70, 50, 90)
    return Contact(dict(placed), *jungle, jump_offs=CLOSE, throw=random_faces(2), **given)


@pytest.mark.slow
@pytest.mark.parametrize("breaking_in", ["claimed", "asked"])
@pytest.mark.parametrize(
    ("keeper", "bought"),
    [
        (VC, ["booby-trap", "ambush", "sniper", "extra-squad", "truck", "entrenchment"]),
        (US, [MINED, {"option": "ambush", "claymores": 2}, "m48", "fire-support", "medic"]),
    ],
)
def test_nor_can_they_on_screen_by_any_preview_refusal_or_pause(keeper, bought, breaking_in):
    lists = [{"ours": each} if keeper == US else {"theirs": each} for each in (bought, [])]
    house = {"dmz.breaking-in": breaking_in}
    twins = [on_screen(**each, request={"house": house}) for each in lists]
    secrets = "booby-trap", f"ambush:{keeper}-support-ambush-1"
    probes = [{"action": "claim", "id": id} for id in secrets]
    play_twins(twins, keeper, probes, seed=len(breaking_in), moves=25)


@pytest.mark.slow
def test_a_traps_standing_order_shows_nothing_until_it_goes_off():
    twins = on_screen(theirs=["booby-trap"], trap="vehicle"), on_screen(trap="squad")
    play_twins(twins, VC, [], seed=1, moves=15)


@pytest.mark.slow
@pytest.mark.parametrize(("bought", "dig"), [(MINED, "dig-mined"), ("entrenchment", "dig")])
def test_an_entrenchment_on_screen_shows_neither_a_claymore_nor_its_arc(bought, dig):
    twins = [
        on_screen({V: row(60, 48), SENIOR: [(60, 86)]}, ours=[support]).answer(
            f"1:{GUN}", {"to": [60, 78]}, f"{option}:{GUN}"
        )
        for support, option in ((MINED, "dig-mined"), (bought, dig))
    ]
    assert Onlooker(twins[0], "shared").hears([]) == Onlooker(twins[1], "shared").hears([])
    for table, south in zip(twins, (0, 120), strict=True):
        table.answer({"to": [60, south]}, "hold")
    assert [len(twins[0].view(seat)["board"]["fans"]) for seat in (US, VC)] == [1, 0]
    play_twins(twins, US, [], seed=1, moves=15)


def dealer(shift):
    """Dice that are the same whatever the shift, which changes only Red's mission and cards."""
    dice, drawn, missions = random_faces(4), count(), count()

    def throw(handful):
        faces = dice(handful)
        is_reds = not handful.rule and next(drawn) // 3 % 2
        is_reds = is_reds or (handful.rule == "raid.scenario" and next(missions))
        return [(faces[0] + shift) % handful.sides + 1] if is_reds else faces

    return throw


@pytest.mark.slow
@pytest.mark.parametrize("how", [{"light": True}, {"light": False}, {"mode": "screen"}], ids=str)
def test_a_mission_and_a_hand_of_cards_cannot_be_told_from_others(how):
    twins = [Table("raid/patrol", throw=dealer(shift), **how).until("Who acts") for shift in (0, 3)]
    assert twins[0].card("red-mission") != twins[1].card("red-mission")
    assert twins[0].card("red-hand") != twins[1].card("red-hand")
    probes = [{"action": "correct", "card": "red-hand", "marker": "hand-0", "value": 1}]
    play_twins(twins, "red", probes, seed=1)


def test_a_deployment_goes_straight_on_whether_or_not_there_is_a_trap():
    for bought in (["booby-trap"], []):
        table = dmz(theirs=bought).answer([2, 2, 2, 2, 2], f"2:{US}-squad-1")
        assert table.view(US)["waiting_for"] == [US]
        assert ("booby-trap" in table.claims(VC)) == bool(bought)


def test_a_scout_is_secret_until_his_team_deploys():
    table = dmz([{"option": "scout", "squad": 1}])
    assert "scout" not in json.dumps(table.view(VC)).lower()
    table.answer([2, 2, 2, 2, 2], f"2:{US}-squad-1")
    assert table.card(f"{US}-squad-1a", VC)["scout"]


def test_an_entrenchment_does_not_show_whether_it_has_a_claymore():
    seen = []
    for bought, dig in ((MINED, "dig-mined"), ("entrenchment", "dig")):
        table = dmz([bought]).answer([2] * 5, f"2:{US}-squad-1", f"{dig}:{US}-squad-1a")
        seen.append(table.view(VC))
    assert "Entrenchment" in json.dumps(seen[0])
    assert seen[0] == seen[1]


def test_both_sides_choose_supports_at_once_and_neither_sees_the_others():
    table = Table("dmz/patrol", forces=["usmc", platoon("vc-main", "booby-trap")]).until("Spend")
    assert table.view()["waiting_for"] == [US, VC]
    mine, [theirs] = table.view(US)["questions"], table.view(VC)["questions"]
    table.send(VC, theirs["id"], "keep")
    assert table.view(US)["questions"] == mine
    assert "trap" not in json.dumps(table.view(US)).lower()
    assert "sealed" in refusal(table.act, VC, "undo")


def test_a_secret_reminder_leaves_no_trace_until_it_is_used():
    table = raid()
    before = table.view("red")
    table.act("white", "remind", text="A hidden archer", secret=True, uses=1)
    assert table.view("red") == before
    table.act("white", "use", id=table.view("white")["reminders"][0]["id"])
    assert "White used: A hidden archer (0 uses left)" in table.log("red")


def test_a_shared_phone_is_not_given_a_secret_question_and_spectators_change_nothing():
    table = Table("raid/patrol")
    assert table.view("shared")["questions"] == []
    with pytest.raises(UmpireError, match="not a question that is waiting for you"):
        table.send("shared", table.asked["id"], "app")
    assert "only watch" in refusal(table.act, "spectator", "mode", light=False)


def test_the_umpire_sees_secrets_and_so_does_everyone_at_the_end():
    table = raid()
    assert table.card("red-mission", "umpire")
    assert not table.card("red-mission", "white")
    table.act("red", "concede")
    assert table.card("red-mission", "white")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["screen", "table"])
def test_nothing_shows_where_a_cache_is_until_its_site_is_searched(mode):
    sites = [{"id": id, "name": id, "at": (x, 5)} for id, x in (("well", 5), ("sty", 115))]
    aim = {"kind": "search", "text": "Find it", "side": US, "targets": ["well", "sty"]}
    twins = [
        Game(token=sites, objective=[aim], request={"mode": mode}, throw=random_faces(2))
        for _ in sites
    ]
    for table, site in zip(twins, sites, strict=True):
        table.until("cache").answer(site["id"])
    play_twins(twins, VC, [], seed=1, moves=15)
