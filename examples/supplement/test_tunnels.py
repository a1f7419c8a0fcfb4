import subprocess

import pytest

import warumpire
from warumpire.plugin_api.conformance import CHECKS, RandomPlayers, Trial

DIGGERS = 'platoon = "vc-local"\npoints = 2\nsupport = [{ option = "tunnel" }]'
GAME = {"scenario": "dmz/patrol", "forces": ["us-army", DIGGERS]}


@pytest.mark.parametrize("check", CHECKS)
def test_it_conforms(check):
    check(GAME)


def test_four_tunnels_in_six_are_open():
    assert warumpire.odds("dmz.tunnel").of("open")[True] * 6 == 4


def test_an_open_tunnel_takes_a_unit_further():
    trial, players = Trial(**GAME), RandomPlayers(seed=1)
    while "tunnel" not in trial.claims("communist"):
        players.move(trial)
    trial.act("communist", "claim", id="tunnel")
    trial.answer({"open": True})
    assert '24"' in trial.told("dmz.deploy")[-1]["text"]


def test_its_own_catalogue_is_used():
    shown = subprocess.check_output(["warumpire", "rules", "dmz.tunnel", "--lang", "es"], text=True)
    assert "Longitud de un túnel" in shown
