"""Army lists: what a choice costs, why it is barred, and files that read back the same."""

import csv
import io

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from warumpire.app.forces.army_lists import ArmyList
from warumpire.app.forces.prices import recruits, trial
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import FORMS, open_house, stock_house
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.forces.reading import read_force, told_apart
from warumpire.plugins.installed import GAMES
from warumpire.rulings import ListOf, Maybe, OneOf, Several, Text
from warumpire.rulings.facts import facts_of
from warumpire.rulings.nested import Items, RecordOf
from warumpire.rulings.settings import Reader

HOUSE = stock_house()
HERO, WARRIORS = {"rank": "hero"}, {"rank": "warrior", "figures": 3}
SCOUT = {"option": "kit-carson-scout", "squad": 1}
NAMES = [
    *("Compañía «Niño»", "Jäger, größte", "Đại đội Việt Cộng", "甲賀の影、忍び", "👨‍👩‍👧"),
    *("=1+1", "'=1+1", "a;@SUM(A1)", "-1", "<script>", "#panic()", '"quoted', "back\\slash"),
    *("Total", "# 1", "points", "rank", "'t Hooft", "1,5", "hit and run", "[[unit]]"),
    *(
        "fast;",
        "none",
        "Unit",
        "Warrior",
        "Heroes",
        "Medic",
        "samurai",
        "general",
        "3x Bows",
        "Raid",
    ),
    *(
        "*Aiko*",
        "[b]x",
        "Bows (old) - 5 pts",
        "Game: on",
        "Total 40",
        "A & B",
        "&amp;",
        "Guard 1967",
        "Name, Rank",
    ),
]


def listed(game, *entries, house=HOUSE, **heading):
    army = ArmyList.blank(game, house).headed(heading)
    for entry in entries:
        army = army.added(entry)
    return army


def bars(army):
    return {str(each.offer.label): " ".join(map(str, each.trial.bars)) for each in recruits(army)}


def broken(army):
    return [problem.rule for problem in army.report.problems]


def afresh(army):
    return desk.check(Source.of_text("force.toml", army.toml()), {}, army.house)


@pytest.mark.parametrize(
    ("points", "legal"), [(99, False), (100, True), (200, True), ("200.5", False), (-1, None)]
)
def test_raid_is_played_at_100_to_200_points_and_no_number_means_no_limit(points, legal):
    army = listed("raid", HERO, WARRIORS, WARRIORS, points=points)
    assert (army.report and army.report.legal) == legal


@pytest.mark.parametrize(
    ("points", "cost", "rules"),
    [(100, 2, []), (100, "1.99", ["raid.warriors"]), (200, 4, []), (200, 3, ["raid.warriors"])],
)
def test_warriors_take_a_tenth_of_the_limit(points, cost, rules):
    warriors = WARRIORS | {"figures": 5, "cost": cost}
    assert broken(listed("raid", HERO, warriors, points=points)) == rules


def test_an_unset_limit_is_said_to_be_unset_and_a_limit_of_nothing_is_a_limit():
    tank = listed("dmz", {"option": "m48"})
    assert (tank.report.limit, str(tank.spending), bars(tank)["M48"]) == (None, "8 points", "")
    assert "spending was not checked" in tank.report.warnings[0]
    assert broken(tank.headed({"points": 0})) == ["dmz.support-points"]
    unset = listed("raid", HERO, points="")
    assert (unset.report, str(unset.spending)) == (None, "20 points")
    assert "needs its agreed limit" in str(unset.unreadable[0])


def test_the_verdict_after_any_edit_is_that_of_a_fresh_load():
    army = listed("dmz", SCOUT, name="Hotel")
    for change, rules in [
        ({"platoon": "usmc", "year": 1965}, ["dmz.scout-force"]),
        ({"year": 1966}, []),
        ({"platoon": "us-army"}, ["dmz.scout-force"]),
        ({"year": 1967, "points": 1}, ["dmz.support-points"]),
        ({"points": 2}, []),
        ({"year": ""}, ["dmz.scout-force"]),
    ]:
        army = army.headed(change)
        assert (broken(army), army.report) == (rules, afresh(army))


def test_the_year_the_side_and_the_limit_each_bar_a_support():
    barred = bars(listed("dmz", platoon="us-army", year=1966, points=4))
    assert barred["Kit Carson scout"].endswith("scouts from 1967, and this is 1966.")
    assert barred["Booby trap"] == "Booby trap is for Viet Cong forces only."
    assert (barred["Fire Support"], barred["ACAV"]) == ("", "1 point over the limit.")
    assert "Free World" in bars(listed("dmz", platoon="nva"))["Ambush with a claymore"]


def test_what_a_force_lacks_bars_nothing_but_a_limit_already_passed_still_does():
    assert set(bars(listed("raid", points=200)).values()) == {""}
    for heroes in (2, 3):
        assert bars(listed("raid", *[HERO] * heroes))["Hero"] == "A force may have 2 heroes."


def test_a_choice_is_priced_for_the_whole_unit():
    army = listed("raid", WARRIORS | {"equipment": ["bow"]})
    tried = trial(army, army.changed(0, {"equipment": ["bow", "pistol"]}))
    assert (tried.price, *map(str, tried.bars)) == (15, "Not with the bow.")


def test_house_rules_add_to_what_is_offered_and_each_price_says_whose_it_is():
    house = open_house({"dmz.supports.gunship": {"name": "Gunship", "cost": 6}})
    offered = {each.offer.label: each for each in recruits(listed("dmz", house=house))}
    assert offered["Gunship"].trial.price == 6
    origins = [offered[label].origin for label in ("Gunship", "Medic", "Kit Carson scout")]
    assert origins == ["changed", "house", None]


def test_what_cannot_be_read_is_kept_as_typed_and_the_rest_is_still_priced():
    army = listed("raid", {"name": "Abbot", "rank": "abbot"}, WARRIORS | {"cost": "five"})
    for name, content in (("a.toml", army.toml().encode()), ("a.csv", army.csv())):
        again = ArmyList.read(Source(name, content), {}, HOUSE)
        assert again.toml() == army.toml()
        assert [share.points for share in again.shares] == [0, 15]
        assert str(again.unreadable[0]).startswith("Abbot: Troop profile: 'abbot' is not one of")


def test_a_list_too_long_to_open_again_is_refused():
    wordy = listed("pioneers", *[{"notes": "影" * 2000}] * 45)
    with pytest.raises(UmpireError, match="256 KB"):
        wordy.toml()


def values_of(kind):
    if isinstance(kind, Maybe):
        return values_of(kind.kind)
    if isinstance(kind, RecordOf):
        return st.sampled_from(
            [
                "2 m16; 1 m60",
                {"leader": "L/Cpl Ho", "teams": ["1 rpd, 4 sks"]},
                "leader One: Ho (acting), jr: 2 m16",
            ]
        )
    if isinstance(kind, Items):
        plain = st.sampled_from(
            ["", "Sgt Cole", "unnamed", "3 m16, 1 m79"][3 * isinstance(kind.kind, Several) :]
        )
        items = values_of(kind.kind) if isinstance(kind.kind, RecordOf) else plain
        return st.lists(items, min_size=kind.least, max_size=3)
    if isinstance(kind, ListOf):
        return st.lists(values_of(kind.kind), max_size=3)
    if isinstance(kind, OneOf):
        return st.sampled_from([choice.id for choice in kind.choices])
    if isinstance(kind, Text):
        return st.sampled_from(NAMES)
    if kind.control == "number":
        halves = st.integers(2 * kind.least, 2 * kind.most).map(lambda number: number / 2)
        return halves if kind.schema()["type"] == "number" else st.integers(kind.least, kind.most)
    return st.booleans() if kind.control == "switch" else st.sampled_from(["12,5 cm", '4"'])


def records_of(record, *always):
    facts = facts_of(record, HOUSE)
    needed = {f.name: values_of(f.kind) for f in facts if f.required or f.name in always}
    optional = {f.name: values_of(f.kind) for f in facts if f.name not in needed}
    return st.fixed_dictionaries(needed, optional=optional)


def forces_of(game):
    entries = st.lists(records_of(FORMS[game].entry), max_size=4)
    return st.tuples(st.just(game), records_of(FORMS[game].heading, "name"), entries)


@settings(max_examples=30, derandomize=True)
@given(st.one_of(*map(forces_of, GAMES)))
@example(("pioneers", {"name": "points"}, [{"name": name} for name in NAMES] + [{}]))
@example(("raid", {"notes": "Total 3"}, [HERO | {"keywords": ["with elite", "fast;"]}]))
@example(("raid", {}, [HERO | {"keywords": ["🐉"]}]))
@example(("raid", {"name": "=1+1"}, [HERO | {"keywords": ["hit and run"], "initiative": -1}]))
def test_export_then_import_gives_the_same_force(force):
    game, heading, entries = force
    army = listed(game, *entries, **heading)
    assert [each.value("name") for each in army.entries] == [e.get("name", "") for e in entries]
    files = {"a.toml": army.toml().encode(), "a.csv": army.csv(), "a.txt": army.post().encode()}
    for name, content in files.items():
        read = read_force(Source(name, content), {}, FORMS, Reader(HOUSE))
        assert read.heading == army.heading.record
        assert read.entries == told_apart([each.record for each in army.entries])


def test_a_spreadsheet_runs_no_name_whichever_its_separator():
    army = listed("raid", HERO | {"name": "=1+1", "notes": "a;@SUM(A1)"}, name="+cmd")
    text = army.csv().decode("utf-8-sig")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert "'=1+1" in text


def test_a_forum_post_has_the_whole_list_and_its_faults():
    post = listed(
        "dmz", SCOUT | {"notes": "Old Tâm"}, name="Hotel", platoon="usmc", year=1965
    ).post()
    assert post.startswith("Hotel\nGame: Chain of Command DMZ\nPlatoon: US Marine Corps\n")
    assert "Year: 1965\n" in post
    assert "- Kit Carson scout (squad 1) - 2 pts\n  Notes: Old Tâm\n" in post
    assert "Fault: The US Marine Corps has Kit Carson scouts from 1966" in post
