"""At a real table, what a unit might Interact with. The players know what it touches."""

from collections.abc import Iterator

from warumpire.engine import Field, measure, pick
from warumpire.games.raid.ground import RaidPlay, Thing, Use
from warumpire.games.raid.kindling import Kindling, any_kindling, kindling_of, named_kindling
from warumpire.games.raid.state import MOST_FIRES, RaidUnit
from warumpire.messages import _
from warumpire.rulings import Text
from warumpire.scenario.objectives import BURN


def things(play: RaidPlay, side: str) -> Iterator[Thing]:
    """What the mission asks of a side comes first."""
    game, objectives = play.game, play.game.objectives(play.rules)
    tasks = objectives.tasks(side)
    yield from map(Thing.to_do, tasks)
    to_burn = {id for each in objectives.open_to(side, BURN) for id in each.targets}
    for piece in game.pieces():
        if piece.id in to_burn and kindling_of(piece, game, play.rules):
            yield Thing.to_burn(piece)
    for gate in game.gates():
        if all(task.target != gate.id for task in tasks):
            yield Thing.door(gate.id, gate.name, game.is_shut(gate))
    yield from (Thing.to_row(boat) for boat in game.pieces() if boat.berths)
    if len(game.fires) < MOST_FIRES:
        yield Thing(Use.IGNITE, _("Start a fire"))
    yield Thing(Use.OTHER, _("A door, or other"))


def kindling(play: RaidPlay, unit: RaidUnit, thing: Thing) -> Kindling:
    game, rules = play.game, play.rules
    choices = named_kindling(game, rules) | any_kindling(rules)
    if thing.on:
        return choices[f"piece:{thing.on}"]
    fields = (
        pick("piece", "", {id: each.label for id, each in choices.items()}),
        Field("name", _("A name for it"), Text(40), "", more=True),
    )
    prompt = _("What is set alight?")
    detail = _("In brackets are its structure points.")
    facts = measure(
        play, unit.side, unit.id, prompt, "raid.ignite", *fields, quick=1, detail=detail
    )
    lit = choices[facts["piece"]]
    return lit if lit.piece else lit._replace(name=game.name_for_fire(facts["name"] or lit.name))
