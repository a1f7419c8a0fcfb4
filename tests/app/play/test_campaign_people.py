"""Who is killed, wounded and replaced between battles, and who rises."""

import lzma
from contextlib import closing

import pytest

from tests.asking import SAMPLES, refusal
from tests.playing import US, Stored, found, plan
from warumpire.app.play import campaigns
from warumpire.app.play.games import Club
from warumpire.store.database import FILE_NAME, Database

COMMANDER = f"{US}-senior-1"


def battle(club, id, scenario="dmz/patrol"):
    return Stored(club, club.start(plan(scenario, club.rosters, forces=[{"campaign": id}])).id)


def fought(club, id, scenario="dmz/patrol", won=False, faces=(), **cards):
    """`faces` are those of every unit's fate dice."""
    table, usual = battle(club, id, scenario), club.throw
    ours, theirs = table.state.names
    for card, markers in cards.items():
        table.correct(f"{ours}-{card.replace('_', '-')}", **markers)
    club.throw = lambda dice: [*faces, *[1] * dice.number][: dice.number]
    table.act(theirs if won else ours, "concede")
    club.throw = usual
    return table


def unit(club, id, entry):
    return next(each for each in club.rosters.books(id).units if each.id == entry)


def change(club, id, method, *given):
    with club.rosters.changing_force(id) as books:
        getattr(books, method)(*given)


@pytest.fixture
def platoon(club):
    id = found(club, "dmz", "us-army", dead_up_to=2, replacements=3)
    change(club, id, "rename", {"senior-1": "Lieutenant Hale", "squad-1-leader": "Sergeant Doyle"})
    return id


def test_the_lost_are_dead_or_miss_one_battle_or_return_at_once(club, platoon):
    fought(club, platoon, faces=[2, 3, 4, 5], squad_1a={"place": "destroyed"})
    squad = unit(club, platoon, "squad-1")
    assert (squad.figures, squad.wounded, squad.gaps) == (5, 2, 1)
    told = "Dead: 1 of Squad 1. Wounded: 2 of Squad 1. Returning: 1 of Squad 1."
    assert told in str(club.rosters.find(platoon).log[-1])
    second = fought(club, platoon)
    assert sum(second.card(f"{US}-squad-1{team}")["men"] for team in "ab") == 5
    assert unit(club, platoon, "squad-1").figures == 7


def test_neither_a_correction_nor_reopening_the_game_rolls_the_fates_again(club, platoon):
    table = fought(club, platoon, faces=[6, 3, 1], squad_1a={"men": 3})
    table.act("umpire", "rewind", id="last")
    table.act(US, "concede")
    assert unit(club, platoon, "squad-1").figures == 8
    [entered] = club.rosters.books(platoon).force.battles
    change(club, platoon, "edit_losses", entered.id, {"squad-1": 3})
    assert (unit(club, platoon, "squad-1").wounded, unit(club, platoon, "squad-1").gaps) == (1, 1)


def test_a_commander_who_is_killed_does_not_lead_the_next_battle(club, platoon):
    fought(club, platoon, faces=[6], senior_1={"place": "destroyed"})
    assert "Dead: Lieutenant Hale." in str(club.rosters.find(platoon).log[-1])
    leader = battle(club, platoon).state.leaders[COMMANDER]
    assert (leader.name, leader.initiative) == ("Stand-in for Lieutenant Hale", 2)
    change(club, platoon, "refill", "senior-1", "recruits", None, "Lieutenant Ames")
    leader = battle(club, platoon).state.leaders[COMMANDER]
    assert (leader.name, leader.initiative) == ("Lieutenant Ames", 3)


def test_a_wounded_leader_misses_one_battle_and_his_stand_ins_death_is_not_his(club, platoon):
    fought(club, platoon, senior_1={"wounds": 1})
    assert "full strength" in refusal(change, club, platoon, "refill", "senior-1", "recruits")
    second = fought(club, platoon, senior_1={"place": "destroyed"})
    assert second.state.leaders[COMMANDER].name == "Stand-in for Lieutenant Hale"
    assert "Recovered: Lieutenant Hale." in str(club.rosters.find(platoon).log[-1])
    assert battle(club, platoon).state.leaders[COMMANDER].name == "Lieutenant Hale"


def test_a_sergeant_rises_and_takes_over_the_platoon_with_what_he_has_learnt(club, platoon):
    fought(club, platoon, won=True)
    fought(club, platoon, senior_1={"place": "destroyed"})
    assert "Risen a step: Senior leader 2, Sergeant Doyle" in str(
        club.rosters.find(platoon).log[-1]
    )
    change(club, platoon, "refill", "senior-1", "squad-1-leader")
    change(club, platoon, "refill", "squad-1-leader", "squad-1", None, "Corporal Lund")
    leaders = battle(club, platoon).state.leaders
    found = [leaders[id] for id in (COMMANDER, f"{US}-squad-1-leader")]
    assert [(e.name, e.initiative) for e in found] == [("Sergeant Doyle", 4), ("Corporal Lund", 2)]
    assert (unit(club, platoon, "squad-1").figures, club.rosters.books(platoon).replacements) == (
        7,
        3,
    )


def test_a_hero_rises_in_attack_and_his_successor_starts_afresh(club):
    id = found(club, "raid", "night-herons", experience_to_rise=2)

    def hero():
        table = battle(club, id, "raid/patrol")
        found = table.state.units.get("white-unit-1")
        return found and (found.name, found.own.get("attack"))

    usual = club.rosters.books(id).house.peek("raid.profiles.hero.attack")
    fought(club, id, "raid/patrol", won=True)
    assert hero() == ("Lady Ayame", usual + 1)
    fought(club, id, "raid/patrol", unit_1={"figures": 0})
    assert hero() is None
    assert "not a source" in refusal(change, club, id, "refill", "unit-1", "unit-2")
    change(club, id, "refill", "unit-1", "recruits", None, "Kaede")
    assert hero() == ("Kaede", None)


def test_few_replacements_make_pioneers_choose_between_numbers_and_skill(club, platoon):
    change(club, platoon, "appoint", "squad-2", "pioneers", "trained")
    fought(club, platoon, squad_2a={"men": 1})
    assert "takes 6 replacements" in refusal(
        change, club, platoon, "refill", "squad-2", "pioneers", 3
    )
    change(club, platoon, "refill", "squad-2", "pioneers")
    squad = unit(club, platoon, "squad-2")
    assert (squad.figures, squad.skills) == (6, {"pioneers": "trained"})
    change(club, platoon, "refill", "squad-2", "recruits")
    squad = unit(club, platoon, "squad-2")
    assert (squad.figures, squad.skills) == (7, {"pioneers": "raw"})
    assert "has 0 left" in refusal(change, club, platoon, "refill", "squad-2", "recruits")
    fought(club, platoon)
    assert club.rosters.books(platoon).replacements == 3


def test_a_man_who_takes_a_post_during_a_battle_does_not_die_in_it(club, platoon):
    fought(club, platoon, senior_1={"place": "destroyed"})
    table = battle(club, platoon)
    change(club, platoon, "refill", "senior-1", "recruits", None, "Newman")
    table.correct(COMMANDER, place="destroyed")
    table.act(US, "concede")
    assert (unit(club, platoon, "senior-1").name, unit(club, platoon, "senior-1").gaps) == (
        "Newman",
        0,
    )


def test_corrected_casualties_outlast_a_reopening_unless_the_game_then_differs(club, platoon):
    table = fought(club, platoon)
    [entered] = club.rosters.books(platoon).force.battles
    change(
        club,
        platoon,
        "edit_losses",
        entered.id,
        {"squad-1": 3, "squad-2": 3, "senior-1": "wounded"},
    )
    table.act("umpire", "rewind", id="last")
    table.correct(f"{US}-squad-2a", men=3)
    table.act(US, "concede")
    assert [unit(club, platoon, id).figures for id in ("squad-1", "squad-2")] == [5, 7]
    assert unit(club, platoon, "senior-1").wounded == 1


def test_a_new_name_follows_its_man_and_two_can_be_swapped(club, platoon):
    table = fought(club, platoon)
    [entered] = club.rosters.books(platoon).force.battles
    change(club, platoon, "edit_losses", entered.id, {"senior-1": "dead"})
    change(club, platoon, "refill", "senior-1", "squad-1-leader")
    change(club, platoon, "refill", "squad-1-leader", "recruits")
    change(club, platoon, "rename", {"squad-1-leader": "Corporal Marsh"})
    table.act("umpire", "rewind", id="last")
    assert unit(club, platoon, "squad-1-leader").name == "Sergeant Doyle"
    change(
        club, platoon, "rename", {"squad-1-leader": "Lieutenant Hale", "senior-1": "Sergeant Doyle"}
    )
    assert unit(club, platoon, "senior-1").name == "Sergeant Doyle"


def test_if_nobody_is_fit_the_wounded_turn_out(club):
    id = found(club, "raid", "night-herons", dead_up_to=0, wounded_up_to=6)
    table = battle(club, id, "raid/patrol")
    for number in range(1, 5):
        table.correct(f"white-unit-{number}", figures=0)
    if not table.state.result:
        table.act("white", "concede")
    assert [each.figures for each in club.rosters.books(id).units] == [1, 3, 3, 3]


def test_pioneers_who_are_all_gone_cost_no_points(club, platoon):
    change(club, platoon, "appoint", "squad-2", "pioneers", "trained")
    assert "skill costs" in battle(club, platoon).until("Command dice").log()
    change(club, platoon, "set_figures", {"squad-2": 0})
    assert "skill costs" not in battle(club, platoon).until("Command dice").log()


def test_the_terms_can_be_changed_and_the_log_says_so(club, platoon):
    with club.rosters.changing(platoon) as campaign:
        assert "dead_up_to" in refusal(campaigns.set_terms, campaign, {"dead_up_to": 7})
        campaigns.set_terms(campaign, {"replacements": "5"})
    assert club.rosters.books(platoon).replacements == 5
    assert str(campaign.log[-1]) == "Replacements before each battle: 5, in place of 3."


def test_two_on_a_roster_cannot_share_a_name(club, platoon):
    said = refusal(change, club, platoon, "rename", {"squad-2-leader": "Sergeant Doyle"})
    assert "already on this roster" in said


def test_a_format_1_campaign_keeps_its_terms_and_now_loses_its_leaders(tmp_path):
    packed = SAMPLES / "games" / f"{FILE_NAME}.xz"
    (tmp_path / FILE_NAME).write_bytes(lzma.decompress(packed.read_bytes()))
    with closing(Database(tmp_path)) as database:
        club = Club(database)
        [(id, *_)] = club.rosters.listed()
        before = unit(club, id, "squad-3").figures
        men = battle(club, id).card(f"{US}-squad-3a")["men"]
        fought(club, id, faces=[6], squad_3a={"men": men - 1}, senior_1={"place": "destroyed"})
        assert (unit(club, id, "squad-3").figures, unit(club, id, "senior-1").gaps) == (
            before - 1,
            1,
        )
