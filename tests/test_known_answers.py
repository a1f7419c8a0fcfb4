"""Cases whose answers were settled apart from this code. Their odds were computed with icepool."""

import json
from fractions import Fraction

import pytest

import warumpire
from tests.asking import SAMPLES, broken, chances, outcome, refusal

CASES = [
    json.loads(line)
    for path in sorted(SAMPLES.with_name("cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


def cases(key):
    return pytest.mark.parametrize("case", [case for case in CASES if key in case])


@cases("odds")
def test_odds(case):
    wanted = {tuple(v) if len(v) > 1 else v[0]: Fraction(p) for v, p in case["odds"]}
    assert (
        chances(case["rule"], *case["of"], house=case.get("house"), **case["situation"]) == wanted
    )


@cases("outcome")
def test_rulings(case):
    got = outcome(case["rule"], case["dice"], **case["situation"])
    assert {field: getattr(got, field) for field in case["outcome"]} == case["outcome"]


@cases("refused")
def test_refusals(case):
    said = refusal(warumpire.resolve, case["rule"], dice=case.get("dice"), **case["situation"])
    assert case["refused"] in said


@cases("breaks")
def test_forces(case, check):
    report = (
        warumpire.check(SAMPLES.parent / case["file"]) if "file" in case else check(case["force"])
    )
    assert set(broken(report)) == set(case["breaks"])
    assert report.points == case.get("points", report.points)
