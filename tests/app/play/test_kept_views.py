import pytest

from tests.playing import Stored, plan
from warumpire.engine.match import views
from warumpire.plugin_api.trials import RandomPlayers


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["dmz/patrol", "raid/patrol"])
def test_what_is_kept_between_views_is_never_out_of_date(club, scenario):
    game = Stored(club, club.start(plan(scenario)).id)
    for move, _ in zip(range(80), RandomPlayers(1, meddling=0.3).play(game), strict=False):
        for seat in game.state.names:
            for suggest in (move % 2 == 0, False):
                fresh = views.view(game.match, seat, suggest)
                assert fresh.items() <= club.view(game.id, seat, suggest=suggest).items()
