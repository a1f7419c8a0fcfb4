"""Writing an estimate of a share."""

from warumpire.lab.intervals import Estimate


def shown(estimate: Estimate, sign: str = "") -> str:
    value, low, high = (f"{100 * estimate[part]:{sign}.0f}" for part in ("value", "low", "high"))
    return f"{value}% ({low} to {high})"
