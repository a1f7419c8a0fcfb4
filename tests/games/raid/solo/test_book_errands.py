"""At a real table the solo opponent knows what its errands are, and never where."""

from tests.playing import plan
from warumpire.app.play import starting
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.dice import random_faces
from warumpire.games.raid.screen.survey import RaidSurvey
from warumpire.games.raid.solo.goals import SOMEWHERE, BookErrands


def test_no_errand_has_a_place_from_the_map():
    goals = set()
    for id in (id for id in all_scenarios() if id.startswith("raid/")):
        _, match = starting.begin(plan(id), random_faces(1))
        for unit in match.state.units.values():
            errands = BookErrands(RaidSurvey(match.state, match.rules), unit.side)
            goals |= {tuple(errand.goals) for errand in errands.open_to(unit)}
    assert goals - {()} == {SOMEWHERE}
