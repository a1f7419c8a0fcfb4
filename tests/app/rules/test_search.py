import pytest

from warumpire.app.rules.catalogue import all_rules
from warumpire.app.rules.search import search


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("jump off roof", "raid.leap"),
        ("Jumping down from a wall", "raid.leap"),
        ("fell off a cliff", "raid.fall"),
        ("claymore", "dmz.claymore"),
        ("claymor", "dmz.claymore"),
        ("cleymore", "dmz.claymore"),
        ("when does the pin end?", "dmz.temporary-pin"),
        ("will the scout desert", "dmz.scout-loyalty"),
        ("rpg at a tank", "dmz.anti-tank"),
        ("how many trenches", "pioneers.sections"),
        ("fix the bridge", "pioneers.bridge"),
        ("run into a burning house", "raid.enter-fire"),
        ("double phase", "dmz.command-dice"),
        ("my guys are pinned", "dmz.shock"),
        ("put out the fire", "raid.ignite"),
        ("coherency", "raid.cohesion"),
    ],
)
def test_a_players_words_find_the_rule(words, rule):
    assert search(words)[0].id == rule


def test_every_rule_is_found_by_its_title():
    assert [rule.id for rule in all_rules() if rule not in search(rule.title)] == []


@pytest.mark.parametrize("words", ["", "the", "zzzzqqq", '"*:^(', "\0", "甲賀"])
def test_words_that_fit_nothing_find_nothing(words):
    assert search(words) == []


@pytest.mark.parametrize(
    "words",
    ["napalm strike", "magic spells", "naval gunfire support", "weather table", "tunnel rats"],
)
def test_one_common_word_or_a_likeness_brings_up_no_unrelated_rule(words):
    assert search(words) == []


def test_query_syntax_is_only_text():
    assert search('leap" NOT "leap')[0].id == "raid.leap"
