"""What an objective says, until the player words it."""

from collections.abc import Mapping

from warumpire.messages import Words, _, _n, _p, stock_text
from warumpire.scenario.objectives import (
    BURN,
    CARRY,
    ESCAPE,
    GENERAL,
    HOLD,
    INTERACT,
    KILL,
    SEARCH,
    SURVIVE,
    Objective,
)

_TASKS = {
    CARRY: _("Bring {what} to {where}"),
    KILL: _p("objective", "Kill {what}"),
    INTERACT: _p("objective", "{verb} {what}"),
    BURN: _p("objective", "Burn {what}"),
    HOLD: _p("objective", "Hold {where}"),
    ESCAPE: _("Get {what} away by {where}"),
    SURVIVE: _("Keep {what} alive"),
}


def usual_text(objective: Objective, names: Mapping[str, str]) -> Words:
    """`names` has what each piece, area, token and character is called, by its id."""
    if objective.kind == SEARCH:
        return _n("Find {n} cache", "Find {n} caches", objective.count or objective.caches)
    what = _targets(objective, {GENERAL: stock_text("general"), **names})
    if objective.kind == CARRY and not objective.area:
        return _("End with {what} in hand", what=what)
    where = with_the(names.get(objective.area, "…"))
    return _TASKS[objective.kind].given(what=what, where=where, verb=objective.verb)


def _targets(objective: Objective, names: Mapping[str, str]) -> Words:
    each = [with_the(names.get(id, id)) for id in objective.targets]
    if objective.wounded:
        each = [_("the wounded")]
    if not each:
        return _n("{n} figure", "{n} figures", objective.count) if objective.count else "…"
    if objective.count:
        return _p("objective", "{n} of {targets}", n=objective.count, targets=each)
    return _p("objective", "{targets}", targets=each)


def with_the(name: str) -> Words:
    """'the well' and 'the north lane', but 'Token 1'."""
    if name.startswith("The ") and name[4:].islower():
        return _p("name that has its article", "{name:lower}", name=name)
    if name[:1].islower() or name.startswith("The "):
        return _("the {name}", name=name.removeprefix("The "))
    return name
