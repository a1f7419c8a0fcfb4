import pytest

import warumpire
from warumpire.render.charts import MOST_BARS, charts_of


@pytest.mark.parametrize(
    ("rule", "situation", "sentence"),
    [
        ("dmz.claymore", {"range": 10}, "at least one kill: 52%"),
        ("dmz.claymore", {"range": 3}, "no kills: 100%"),
        ("dmz.scout-loyalty", {"turns": 4}, "he stays: 48%"),
        ("dmz.booby-trap-vehicle", {"armour": 3}, "at least one net hit: 62%"),
        ("pioneers.sections", {"level": "trained"}, "at least 2 sections: 58%"),
        ("pioneers.bridge", {"level": "elite"}, "the bridge is usable: 72%"),
        ("raid.burn-down", {"structure": 6}, "burnt down within 2 phases: 72%"),
        ("dmz.anti-tank", {"vehicle": "m113"}, "knocked out: 31%"),
    ],
)
def test_the_plain_sentence(rule, situation, sentence):
    assert warumpire.odds(rule, **situation).summary == sentence


def test_what_is_certain_gets_no_chart():
    charts, certain = charts_of(warumpire.odds("dmz.claymore", range=10))
    assert ([chart.title for chart in charts], certain) == (["Kills", "Shock"], ["pinned"])


def test_a_wide_spread_shares_bars_and_loses_no_chance():
    [chart], _ = charts_of(warumpire.odds("raid.fall", height="10m"))
    assert len(chart.bars) <= MOST_BARS + 2
    assert sum(bar.chances[0] for bar in chart.bars) == 1
    assert (chart.bars[0].label, chart.bars[-1].label, chart.averages) == (
        "0–79",
        "121+",
        ["100.0"],
    )


def test_two_situations_are_held_to_one_claim():
    raw, elite = (warumpire.odds("pioneers.sections", level=level) for level in ("raw", "elite"))
    [chart], _ = charts_of(raw, elite)
    assert chart.sentences == ["at least 2 sections: 0%", "at least 2 sections: 100%"]
    assert [bar.label for bar in chart.bars] == ["1", "2", "3", "4"]
