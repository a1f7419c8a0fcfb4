"""Each quick way of reading the country, against the plain one, on seeded random places."""

from math import dist
from random import Random

import pytest

from warumpire.app.rules.catalogue import stock_house
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.board.shapes import HAIR, between, crossing, spans, stepped, to_segment
from warumpire.board.sight import EYE, HUGGING, SightLine
from warumpire.board.terrain import terrain_of
from warumpire.games.dmz.screen.country import OPEN, _thickness, country_of, man_at
from warumpire.games.dmz.screen.patrol import _Wedge


@pytest.fixture
def country():
    return country_of(terrain_of(all_scenarios()["dmz/patrol"].layout), stock_house())


def pairs_of_men(number):
    dice = Random(1)
    for _ in range(number):
        at = dice.uniform(0, 180), dice.uniform(0, 120)
        yield man_at(at), man_at(stepped(at, dice.uniform(0, 360), dice.uniform(3, 70)))


def is_plainly_clear(country, one, other):
    a, b, growth = one.at, other.at, []
    length, eyes = dist(a, b), [country._ground_at(at) + EYE for at in (a, b)]
    rims = between(a, b, one.radius / length), between(b, a, other.radius / length)
    for piece, *_, sight in country.features:
        if sight is not None:
            line = SightLine(*rims, *eyes)
            parts = (country._below_top(piece, line, s) for s in spans(piece.outline, *rims))
            growth += [(max(sight, HAIR), part) for part in parts if part]
        elif piece.height > EYE and not (piece.holds(a) or piece.holds(b)):
            line, cuts = SightLine(a, b, *eyes), (crossing(a, b, *side) for side in piece.sides())
            if any(at is not None and country._below_top(piece, line, (at, at)) for at in cuts):
                return False
    return (length - one.size) * _thickness(growth) <= 1 + HAIR


def test_sight(country):
    for one, other in pairs_of_men(600):
        assert country.is_clear(one, other) == is_plainly_clear(country, *sorted((one, other)))


def test_cover(country):
    for man, viewer in pairs_of_men(600):
        within = [each.cover for each in country.features if each.piece.holds(man.at)]
        behind = [
            each.rim
            for each in country.features
            for side in each.piece.sides()
            if to_segment(man.at, *side) <= man.radius + HUGGING
            and crossing(viewer.at, man.at, *side) is not None
        ]
        assert country.shelter(man, viewer.at) == max([OPEN, *within, *behind])


def test_a_rough_look_misses_no_spot_in_a_wedge(country):
    dice, spots = Random(1), [at for at, _ in country.spots]
    for man, _ in pairs_of_men(20):
        wedge = _Wedge(0, man.at, dice.uniform(-90, 450), dice.uniform(0, 90), man.at)
        assert set(filter(wedge.holds, spots)) <= set(wedge.roughly(spots))
