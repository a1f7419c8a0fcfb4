"""What a seat sees of a game of Raid, and may correct."""

from collections.abc import Iterator

from warumpire.engine import Card, Marker, Score, Sees, Strength
from warumpire.games.raid import hooks, night
from warumpire.games.raid.ground import RaidPlay
from warumpire.games.raid.kindling import Kindling, any_kindling, kindle, named_kindling
from warumpire.games.raid.sequence import harm
from warumpire.games.raid.sequence.command_cards import cards_in
from warumpire.games.raid.sequence.victory import is_broken, mission_of
from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.state import (
    CARD_VALUES,
    MOST_FIRES,
    NO_FIRE,
    RaidSide,
    RaidState,
    RaidUnit,
    Stay,
)
from warumpire.games.raid.tables import FEW
from warumpire.messages import Words, _, _n, _p, capital, joined
from warumpire.missions import events
from warumpire.missions.cards import ESCAPED, mission_cards
from warumpire.rulings import YES_NO, OneOf, Whole
from warumpire.rulings.kinds import Choice
from warumpire.scenario.pieces import MOST_STRUCTURE

_FIGURES = Marker("figures", _("Figures"), FEW, _n("{n} figure", "{n} figures"))
_UNIT = (
    _FIGURES,
    Marker("markers", _("Wound markers"), FEW, _n("{n} wound", "{n} wounds"), alarm=True),
    Marker("stun", _("Stun markers"), FEW, _("{n} stun"), alarm=True),
    Marker("used", _("Used"), YES_NO, _p("a unit", "used")),
    Marker("fleeing", _("Fleeing"), YES_NO, _("fleeing"), alarm=True),
    Marker("sheltered", _("Sheltered"), YES_NO, _("sheltered")),
    Marker("strengthened", _("Strengthened"), YES_NO, _("strengthened")),
    Marker("unloaded", _("Unloaded"), YES_NO, _("unloaded")),
)
_STILL_LOADED = Marker("still_loaded", _("Figures still loaded"), FEW, _("but {n} loaded"))
_SIDE = (
    Marker("commander", _("Commander's bonus"), Whole(0, 10), _("commander +{n}")),
    Marker("has_led", _("Has used Lead this turn"), YES_NO, _("has led")),
)
_HAND = [
    Marker("hand", _("Cards worth {value}", value=value), Whole(0, 12), key=value)
    for value in CARD_VALUES
]
_PHASES = Marker("phases", _("Maintenance Phases inside"), FEW, _n("{n} phase", "{n} phases"), True)
_ORDERS = Marker("orders", _("Orders left"), Whole(0, 10), _n("{n} order", "{n} orders"))
_STRUCTURE = Marker(
    "structure", _("Structure points"), Whole(0, MOST_STRUCTURE), _("{n} structure"), alarm=True
)
_STAGES = {
    "order": _("Activation"),
    "select": _("Activation"),
    "track": _("Activation"),
    "initiative": _("Initiative"),
    "score": _p("stage of a game", "Score"),
}


def scores(game: RaidState, id: str, rules: RaidRules) -> Iterator[Score]:
    units, cards = game.living(id), len(cards_in(game.sides[id].hand))
    figures = sum(unit.figures for unit in units)
    yield Score(_n("unit", "units", len(units)), len(units), is_broken(game, id, rules))
    yield Score(_n("figure", "figures", figures), figures)
    if game.turn and not rules.real_cards:
        yield Score(_n("card", "cards", cards), cards)


def status(game: RaidState) -> Words:
    phase = _STAGES.get(game.stage, _("Maintenance"))
    if not game.turn:
        return _("Before the game")
    return _("Turn {turn} · {phase}", turn=game.turn, phase=phase)


def cards(game: RaidState, sees: Sees, rules: RaidRules) -> Iterator[Card]:
    if game.turn:
        yield _turn(game, rules)
    yield from mission_cards(game.objectives(rules), has_begun=game.turn > 0)
    for fire in game.fires.values():
        detail, standing = (_("Burning"), "") if fire.structure else (_("Burnt down"), "gone")
        yield Card(
            fire.id, "", capital(fire.name), detail, fire, [_STRUCTURE], _("Fires"), standing
        )
    for side in game.sides.values():
        yield from _side(game, side, sees(side.id), rules)
        yield from (
            _unit(game, unit, rules) for unit in game.units.values() if unit.side == side.id
        )
        yield from (_stay(game, s) for s in game.stays if game.units[s.unit].side == side.id)
    yield from hooks.CARDS(rules, game, sees)


def _turn(game: RaidState, rules: RaidRules) -> Card:
    sides = OneOf(tuple(Choice(id, name) for id, name in game.names.items()))
    markers = [Marker("turn", _("Turn"), Whole(1, 50)), Marker("holder", _("Initiative"), sides)]
    if game.turns:
        markers.append(Marker("turns", _("Last turn"), Whole(1, 50)))
    if len(game.fires) < MOST_FIRES and not game.on_screen:
        unlit = _unlit(game, rules).items()
        pieces = Choice(NO_FIRE, _("No")), *(Choice(id, each.label) for id, each in unlit)
        markers.append(Marker("new_fire", _("Add a fire"), OneOf(pieces)))
    title = _("Turn {turn} of {last}", turn=game.turn, last=game.last_turn(rules.turns))
    dark = night.limits(rules) if game.mission.night else ""
    return Card("game", "", title, dark, game, markers)


def _unlit(game: RaidState, rules: RaidRules) -> dict[str, Kindling]:
    return named_kindling(game, rules) | any_kindling(rules)


def _side(game: RaidState, side: RaidSide, own: bool, rules: RaidRules) -> Iterator[Card]:
    id, hand, is_dealt = side.id, cards_in(side.hand), game.turn and not rules.real_cards
    facts: list[Words] = [
        side.force if side.force != game.names[id] else "",
        _("with the initiative") if game.turn and game.holder == id else "",
        _n("{n} card", "{n} cards", len(hand)) if is_dealt else "",
    ]
    yield Card(id, id, game.names[id], joined(facts, ", "), side, _SIDE, standing="side")
    if own and side.mission:
        mission, die = mission_of(side, rules), [Marker("mission", _("The die"), Whole(1, 6))]
        yield Card(f"{id}-mission", id, _("Mission"), mission, side, die, secret=True)
    if own and is_dealt:
        held = _("{cards}", cards=hand) if hand else _p("hand of cards", "Empty")
        yield Card(f"{id}-hand", id, _("Hand"), held, side, _HAND, secret=True, part_of=id)
    for active in game.pair:
        if active.side == id:
            names = _("{units}", units=[game.units[unit].name for unit in active.units])
            yield Card(f"{id}-selected", id, _p("a unit", "Selected"), names, active, [_ORDERS])


def _unit(game: RaidState, unit: RaidUnit, rules: RaidRules) -> Card:
    words: list[Words] = [
        rules.profiles[unit.rank].name,
        _("general") if unit.general else "",
        unit.title or "",
        *(_("{item:lower}", item=rules.equipment[id].name) for id in unit.equipment),
        *hooks.TRAITS(rules, game, unit),
        _wounds(unit, rules),
        _("escaped") if game.escaped.get(unit.id) else "",
    ]
    label, badge = _("Engaged with {unit}"), _("fights {unit}")
    engaged = [
        Marker("engaged", foe.does(label), YES_NO, foe.does(badge), True, foe.id)
        for foe in game.enemies_of(unit)
        if not game.on_screen or foe.id in unit.foes
    ]
    firearms = [_STILL_LOADED] * (unit.unloaded and unit.figures > 1)
    markers, standing = (
        ([*_UNIT, *firearms, *engaged], "") if unit.figures else ([_FIGURES], "gone")
    )
    title = joined([unit.letter, unit.name], " · ") if game.on_screen else unit.name
    card = Card(unit.id, unit.side, title, joined(words, ", "), unit, markers, _("Units"), standing)
    return card._replace(name=unit.name, strength=Strength(unit.started, game.lost_by(unit)))


def _wounds(unit: RaidUnit, rules: RaidRules) -> Words:
    wounds, book = unit.wounds(rules), unit.own.get("book_wounds")
    if book:
        return _(
            "Wounds {n} ({book}, and {more:+} for Raid)", n=wounds, book=book, more=wounds - book
        )
    return _("Wounds {n}", n=wounds)


def _stay(game: RaidState, stay: Stay) -> Card:
    unit, id = game.units[stay.unit], f"{stay.unit}-{stay.fire}-{stay.phases}"
    detail = _("Inside the {piece}", piece=game.fires[stay.fire].name)
    return Card(id, unit.side, unit.name, detail, stay, [_FIGURES, _PHASES], _("In the fire"))


def corrected(play: RaidPlay, record: object, attribute: str) -> None:
    """The books follow a correction, but it never brings a roll."""
    game = play.game
    if isinstance(record, RaidUnit):
        for id, engaged in list(record.engaged.items()):
            game.engage(record, game.units[id], engaged)
        harm.count_markers(play, record)
        if record.fleeing and attribute == "fleeing":
            record.sheltered = False
            game.disengage(record)
        record.fled *= not record.figures
        if record.figures:
            game.escaped.pop(record.id, None)
        game.settle(record)
    elif isinstance(record, Stay):
        game.settle(game.units[record.unit])
    elif attribute == ESCAPED:
        for unit in (game.units[id] for id, figures in game.escaped.items() if figures):
            game.escaped[unit.id] = min(game.escaped[unit.id], unit.started)
            unit.figures = unit.fled = 0
            game.settle(unit)
    elif attribute == "new_fire":
        if lit := _unlit(game, play.rules).get(game.new_fire):
            kindle(game, lit)
        game.new_fire = NO_FIRE
    game.stays = [stay for stay in game.stays if game.fires[stay.fire].structure]
    play.ground.tidy()
    events.follow_correction(play, game.objectives(play.rules))
