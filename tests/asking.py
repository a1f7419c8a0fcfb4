"""Short ways for a test to put a question to the umpire."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

import warumpire

SAMPLES = Path(__file__).with_name("samples") / "format-1"


def outcome(rule, dice=(), **situation):
    return warumpire.resolve(rule, dice=dice, **situation).outcome


def chances(rule, *fields, **situation):
    return warumpire.odds(rule, **situation).of(*fields)


def reasons(rule, dice=(), **situation):
    return " ".join(step.text for step in warumpire.resolve(rule, dice=dice, **situation).steps)


def refusal(ask, *args, **kwargs):
    with pytest.raises(warumpire.UmpireError) as refused:
        ask(*args, **kwargs)
    return str(refused.value)


def broken(report):
    return sorted(problem.rule for problem in report.problems)


def force(entry_name, entries, **heading):
    """The text of a force file."""

    def lines(table):
        return "".join(f"{k} = {json.dumps(v)}\n" for k, v in table.items() if v is not None)

    return lines(heading) + "".join(f"[[{entry_name}]]\n{lines(entry)}" for entry in entries)


def around(limit, unit):
    """A limit's lengths (just under, on it, just over), typed in each unit that could be used."""
    centimetres = Decimal(str(limit)) * (Decimal("2.54") if unit == "in" else 1)
    hair = Decimal("0.0001")
    typed = [
        tuple(f"{amount + off}{mark}" for off in (-hair, 0, hair))
        for amount, mark in (
            (Decimal(str(limit)), ""),
            (centimetres, "cm"),
            (centimetres * 10, "mm"),
        )
    ]
    inches = centimetres / Decimal("2.54")
    # Few round numbers of centimetres have an exact decimal in inches.
    on_it = f"{inches}in" if unit == "in" else f"{centimetres * 100:.0f}/254in"
    return [*typed, (f"{inches - hair:.6f}in", on_it, f"{inches + hair:.6f}in")]
