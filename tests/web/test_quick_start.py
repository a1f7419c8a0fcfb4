"""A game on screen that the computer has set up."""

import pytest
from playwright.sync_api import expect

from tests.playing import plan
from warumpire.app.play import starting
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.dice import random_faces
from warumpire.errors import UmpireError
from warumpire.plugins.installed import GAMES

pytestmark = pytest.mark.slow


def test_every_scenario_with_a_map_opens_at_its_first_turn():
    for scenario in (each for each in all_scenarios().values() if each.layout):
        _, match = starting.begin(plan(scenario.id, mode="screen", quick=True), random_faces(1), 1)
        state = match.state
        assert not GAMES[scenario.game].is_setting_up(state), scenario.id
        assert (state.turn, getattr(state, "phase", 1), bool(match.pending)) == (1, 1, True)


def test_there_is_none_at_a_real_table():
    with pytest.raises(UmpireError, match="only a game on 'screen'"):
        plan("raid/patrol", quick=True)


def test_two_taps_lead_from_the_home_page_to_the_first_phase(phone):
    page = phone("/").page
    page.get_by_role("link", name="Play against the computer").tap()
    page.get_by_role("button", name="Quick start: River Crossing").tap()
    expect(page.locator("#status")).to_contain_text("phase 1", timeout=20_000)
    expect(page.locator(".question")).to_contain_text("Activate")
