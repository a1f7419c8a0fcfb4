"""A scenario's objectives, as its sheet tells them."""

from warumpire.messages import Words, _
from warumpire.paper.blocks import Marked, Paragraph, parted, with_marks
from warumpire.scenario import Scenario
from warumpire.scenario.objectives import Objective


def aim(scenario: Scenario, objective: Objective, worth: Marked, *remarks: Words) -> Paragraph:
    text = _("{aim:bare}. Victory points: {worth}.")
    if objective.otherwise:
        text = _("{aim:bare}. Victory points: {worth}, or {n} to the enemy if it fails.")
    scored = with_marks(text.given(aim=objective.text, n=objective.otherwise), worth=worth)
    whose = scenario.sides[objective.side].name if objective.side else _("Either side")
    return Paragraph(whose, parted([scored, *remarks], " "))
