"""Whole games: questions, steps, the log and undo. Nothing here knows a game by name.

A game's sequence of play is plain Python that asks its `Play` for whatever it needs. The names
here are what such a sequence uses. `Match` keeps the books of one game, and `views` is the only way
out to a seat.
"""

from warumpire.engine.asking.previews import Preview
from warumpire.engine.asking.questions import (
    OK,
    Answer,
    Field,
    Option,
    Question,
    count,
    pick,
    switch,
)
from warumpire.engine.history.records import SEALED, Claim
from warumpire.engine.history.reminders import Reminder
from warumpire.engine.panels import Card, Marker, Score, Strength
from warumpire.engine.ruleset import Entrant, Fate, RosterUnit, Ruleset, Sees, Upgrade
from warumpire.engine.sequence.menu import Orders
from warumpire.engine.sequence.orders import Deed, Order, deeds, public
from warumpire.engine.sequence.tape import Band, band_field, bands, measure, range_of, verdict
from warumpire.engine.sequence.tracker import OrderList, track
from warumpire.engine.state import SCORE, GameState, Stored
from warumpire.engine.umpire.play import Play
from warumpire.engine.umpire.ruling_calls import Form

__all__ = [
    "OK",
    "SCORE",
    "SEALED",
    "Answer",
    "Band",
    "Card",
    "Claim",
    "Deed",
    "Entrant",
    "Fate",
    "Field",
    "Form",
    "GameState",
    "Marker",
    "Option",
    "Order",
    "OrderList",
    "Orders",
    "Play",
    "Preview",
    "Question",
    "Reminder",
    "RosterUnit",
    "Ruleset",
    "Score",
    "Sees",
    "Stored",
    "Strength",
    "Upgrade",
    "band_field",
    "bands",
    "count",
    "deeds",
    "measure",
    "pick",
    "public",
    "range_of",
    "switch",
    "track",
    "verdict",
]
