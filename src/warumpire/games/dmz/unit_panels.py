"""What a seat sees of a game of DMZ, and may correct."""

from collections.abc import Iterator

from warumpire.engine import Card, Marker, Score, Sees, Strength
from warumpire.games.dmz import hooks, mission_panels, reinforcements
from warumpire.games.dmz.arms import arms
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.muster import short_name
from warumpire.games.dmz.rules.command import dice_lost
from warumpire.games.dmz.rules.hits import SHOCK_MARKERS
from warumpire.games.dmz.sequence import harm
from warumpire.games.dmz.sequence.driving import guns
from warumpire.games.dmz.sequence.phases import hand_size
from warumpire.games.dmz.sequence.wrecks import SHAKEN, unload
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import NOBODY, DmzSide, DmzState, Support
from warumpire.games.dmz.tables import FEW
from warumpire.games.dmz.troops import (
    ABOARD,
    ALONE,
    DESTROYED,
    IN_PLAY,
    REJOINED,
    RESERVE,
    ROUTED,
    TABLE,
    WITHDRAWN,
    DmzUnit,
    Element,
    Leader,
    Team,
    Vehicle,
)
from warumpire.messages import Words, _, _n, _p, capital, joined, term
from warumpire.rulings import YES_NO, OneOf, Whole, one_of
from warumpire.rulings.kinds import Choice

_PLACES = one_of(RESERVE, TABLE, ABOARD, WITHDRAWN, ROUTED, DESTROYED)
_PLACE = Marker("place", _("Where"), _PLACES)
_DEPLOYED = Marker("deployed", _("On the table"), YES_NO, reveals=True)
_ACTIVATED = Marker("activated", _("Activated"), YES_NO, _("activated"))
_PINNED = Marker("pinned", _("Pinned by shock"), YES_NO, _("pinned"), alarm=True)
_BROKEN = Marker("broken", _("Broken"), YES_NO, _("broken"), alarm=True)
_SHOCK = Marker("shock", _("Shock"), SHOCK_MARKERS, _("{n} shock"), alarm=True)
_INITIATIVE = Marker("initiative", _("Initiatives"), FEW, _n("{n} initiative", "{n} initiatives"))
_CAUGHT = Marker("caught", _("Temporarily pinned"), YES_NO, _("pinned for now"), alarm=True)
_TEAM = (
    Marker("men", _("Men"), FEW, _n("{n} man", "{n} men")),
    _SHOCK,
    _PINNED,
    _CAUGHT,
    _BROKEN,
    _ACTIVATED,
    Marker("tactical", _("Tactical"), YES_NO, _("tactical")),
    Marker("overwatch", _("Overwatch"), YES_NO, _("overwatch")),
    Marker("covering", _("Covering fire"), YES_NO, _("covering")),
    Marker("apart", _("Apart from its squad"), YES_NO, _("apart")),
    _PLACE,
)
_LEADER = (
    _INITIATIVE,
    Marker("wounds", _("Initiatives lost to wounds"), FEW, _("wounded"), alarm=True),
    Marker("out", _("Out for the turn"), YES_NO, _("out for the turn"), alarm=True),
    _ACTIVATED,
    _PLACE,
)
_VEHICLE = (
    _SHOCK,
    _INITIATIVE,
    Marker("out", _("Phases that the driver misses"), FEW, _("driver out"), True, "driver"),
    Marker("out", _("Phases that the gunner misses"), FEW, _("gunner out"), True, "gunner"),
    Marker(
        "out", _("Phases that the commander misses"), FEW, _("commander out"), True, "commander"
    ),
    Marker("out", _("Phases at one initiative fewer"), FEW, _("shaken"), True, SHAKEN),
    Marker("faults", _("Engine damaged"), YES_NO, _("engine damaged"), True, "engine"),
    Marker("faults", _("Sights damaged"), YES_NO, _("sights damaged"), True, "sights"),
    Marker("faults", _("Immobilised"), YES_NO, _("immobilised"), True, "immobilised"),
    Marker("faults", _("Main gun lost"), YES_NO, _("main gun lost"), True, "main-gun"),
    Marker("faults", _("First machine gun lost"), YES_NO, _("gun lost"), True, "first-gun"),
    _ACTIVATED,
    _PLACE,
)
_SIDE = (
    Marker("morale", _("Force morale"), FEW),
    Marker("chain_dice", _("Chain of Command dice"), FEW),
    Marker("chain_points", _("Chain of Command points"), FEW),
    Marker("jump_offs", _("Jump-off points"), FEW, _n("{n} jump-off", "{n} jump-offs")),
    Marker("captured", _("Of those, held by the enemy"), FEW, _("{n} in enemy hands"), alarm=True),
    Marker("lost", _("Jump-off points lost to capture"), FEW, _("{n} lost"), alarm=True),
    Marker("interrupted", _("Has interrupted in this phase"), YES_NO),
    Marker("ambushed", _("Has ambushed in this phase"), YES_NO),
    *(Marker("dice", _("Unspent {face}s", face=face), FEW, key=face) for face in "1234"),
)
_GAME = (
    Marker("turn", _("Turn"), Whole(1, 999)),
    Marker("initiative", _("Initiatives left to the active leader"), FEW),
    Marker("plays_again", _("The same side plays next"), YES_NO, _("double phase")),
    Marker("turn_ends", _("The turn ends after this phase"), YES_NO, _("last phase of the turn")),
    Marker("halted_until", _("Nothing moves until after phase"), Whole(0, 1001)),
    Marker("poor_sight", _("Poor sight"), YES_NO, _("poor sight"), alarm=True),
    Marker("smoky", _("Smoke is on the table"), YES_NO, _("smoke")),
)
_ON_HIS_OWN = Choice(ALONE, _("On his own"))
_COMMAND, _SUPPORT = _p("group of cards", "Command"), _("Support")


def status(game: DmzState) -> Words:
    if not game.phase:
        return _("Before the game")
    turn, phase = _out_of(game.turn, game.turns), _out_of(game.phase, game.mission.phases)
    side = game.names[game.active]
    return _("Turn {turn} · phase {phase} · {side}", turn=turn, phase=phase, side=side)


def _out_of(now: int, limit: int | None) -> Words | int:
    return _("{n} of {limit}", n=min(now, limit), limit=limit) if limit else now


def scores(game: DmzState, id: str, rules: DmzRules) -> Iterator[Score]:
    side = game.sides[id]
    if side.first_morale:
        is_low = not side.morale or dice_lost(side.morale, rules) > 0
        yield Score(_("morale"), side.morale, is_low)
        yield Score(_n("CoC point", "CoC points", side.chain_points), side.chain_points)
        yield Score(_n("CoC die", "CoC dice", side.chain_dice), side.chain_dice)


def cards(game: DmzState, sees: Sees, rules: DmzRules) -> Iterator[Card]:
    sides = OneOf(tuple(Choice(id, name) for id, name in game.names.items()))
    whose = [Marker("active", _("Whose phase it is"), sides)] if game.active else []
    yield Card("game", "", _("This phase"), "", game, [*_GAME, *whose])
    yield from mission_panels.cards(game, rules)
    for side in game.sides.values():
        yield _side(game, side, rules)
        own = sees(side.id)
        pieces = [
            piece
            for each in (game.leaders, game.teams, game.vehicles)
            for piece in each.values()
            if piece.side == side.id and piece.place != REJOINED and (own or not piece.hidden)
        ]
        found = [card for piece in pieces for card in _cards_of(game, piece, own, rules)]
        groups = [_COMMAND, *(squad.name for squad in game.squads.values()), _SUPPORT]
        yield from sorted(found, key=lambda card: groups.index(card.group))
        for support in game.supports.values():
            if support.side == side.id:
                yield from [_support(game, support)] * (own or not support.hidden)
                yield from hooks.CARDS(rules, game, sees, support)
        yield from mission_panels.cache_cards(game, side.id, sees, _SUPPORT)
    yield from hooks.CARDS(rules, game, sees, None)


def _side(game: DmzState, side: DmzSide, rules: DmzRules) -> Card:
    platoon = rules.platoons[side.platoon]
    dice = _n("{n} command die", "{n} command dice", hand_size(side, rules))
    is_defeated = side.first_morale and not side.morale
    title, *names = dict.fromkeys([game.names[side.id], side.force, platoon.name])
    detail = joined([*names, term(platoon.quality), _("defeated") if is_defeated else dice], ", ")
    return Card(side.id, side.id, title, detail, side, _SIDE, standing="side")


def _cards_of(game: DmzState, piece: Element, own: bool, rules: DmzRules) -> Iterator[Card]:
    standing = {TABLE: "", ABOARD: "", RESERVE: "away"}.get(piece.place, "gone")
    card = Card(piece.id, piece.side, piece.name, "", piece, (), _SUPPORT, standing, piece.hidden)
    card = card._replace(strength=Strength(1, int(piece.place == DESTROYED)))
    if isinstance(piece, Team):
        card = _team(card, game, piece, rules)
    elif isinstance(piece, Leader):
        card = _leader(card, game, piece)
    elif isinstance(piece, Vehicle):
        armed = [rules.weapons[id].name for id in guns(piece, rules).values()]
        detail = joined([_("Armour {n}", n=rules.vehicles[piece.model].armour), *armed], ", ")
        card = card._replace(detail=detail, markers=_VEHICLE)
    if piece.place == RESERVE:
        markers = [m._replace(reveals=True) if m is _PLACE else m for m in card.markers]
        card = card._replace(markers=markers)
    yield card if piece.place == TABLE else card._replace(detail=_whereabouts(game, piece))
    if isinstance(piece, Team) and piece.place == RESERVE and own:
        for marker in (each for each in _specialists(rules) if each.of(piece)):
            id, detail = f"{piece.id}-{marker.id}", _("With {unit}", unit=piece.name)
            yield Card(
                id, piece.side, marker.label, detail, piece, [marker], _SUPPORT, "away", True
            )


def _specialists(rules: DmzRules) -> Iterator[Marker]:
    for man in hooks.SPECIALISTS(rules):
        yield Marker("specialists", man.name, YES_NO, term(man.id), key=man.id, id=man.id)


def _whereabouts(game: DmzState, piece: Element) -> Words:
    if reinforcements.is_late(game, piece):
        return reinforcements.not_before(game.mission.sides[piece.side])
    if game.escaped.get(piece.id):
        return _("Escaped")
    return "" if piece.place == RESERVE else capital(term(piece.place))


def _team(card: Card, game: DmzState, team: Team, rules: DmzRules) -> Card:
    """A specialist is a secret until his team is on the table."""
    deployed = team.place != RESERVE
    served = arms(team, rules)[0] if deployed else {}
    weapons = (_("{n} {weapon}", n=n, weapon=short_name(id, rules)) for id, n in served.items())
    markers = (*_TEAM[:1], *_specialists(rules), *_TEAM[1:]) if deployed else _TEAM
    group = game.squads[team.squad].name if team.squad else _SUPPORT
    card = card._replace(strength=Strength(team.started, team.lost), group=group)
    name = game.squads[team.squad].name if team.squad else ""
    return card._replace(detail=joined(weapons, ", "), markers=markers, name=name)


def _leader(card: Card, game: DmzState, leader: Leader) -> Card:
    if leader.is_medic and not leader.deployed:
        return card._replace(markers=[_DEPLOYED])
    teams = [team for team in game.teams_of(leader.side, *IN_PLAY) if not team.hidden]
    teams += [game.teams[leader.team]] if leader.team else []
    choices = (_ON_HIS_OWN, *{team.id: Choice(team.id, team.name) for team in teams}.values())
    detail = _("With {unit}", unit=game.teams[leader.team].name) if leader.team else _("On his own")
    own_shock = () if leader.team else (_SHOCK, _PINNED, _CAUGHT, _BROKEN)
    markers = (*own_shock, *_LEADER, Marker("attached", _("Attached to"), OneOf(choices)))
    group = game.squads[leader.squad].name if leader.squad else _COMMAND
    group = _SUPPORT if leader.is_medic else group
    return card._replace(detail=detail, markers=markers, group=group)


def _support(game: DmzState, support: Support) -> Card:
    dug, holder = support.role == "entrenchment" and support.used, game.teams.get(support.holder)
    detail = (
        (_("Held by {unit}", unit=holder.name) if holder else _p("entrenchment", "Empty"))
        if dug
        else ""
    )
    used = Marker("used", _p("support", "Used"), YES_NO, "" if dug else _p("support", "used"))
    markers = [used, *[_holders(game)] * dug]
    standing = "gone" if support.used and not dug else "away" if support.hidden else ""
    if support.role == "fire-support" and support.used and support.side in game.barrages:
        detail, standing = _("Its barrage is on the table"), ""
    card = Card(support.id, support.side, support.name, detail, support, markers, _SUPPORT)
    return card._replace(standing=standing, secret=support.hidden)


def _holders(game: DmzState) -> Marker:
    teams = (Choice(team.id, team.name) for team in game.teams.values() if team.place == TABLE)
    return Marker("held_by", _("Held by"), OneOf((Choice(NOBODY, _("Nobody")), *teams)))


def corrected(play: DmzPlay, record: object, attribute: str) -> None:
    """The books and the figures follow a correction, but it never brings a test."""
    _follow(play, record, attribute)
    if play.game.mission.objectives:
        mission_panels.follow(play, record, attribute)
    play.ground.tidy()


def _follow(play: DmzPlay, record: object, attribute: str) -> None:
    if isinstance(record, Element) and attribute in {"place", "deployed"}:
        _moved(play, record)
    if isinstance(record, Support) and record.role == "entrenchment":
        record.hidden &= not record.used
    if isinstance(record, DmzSide):
        record.captured = min(record.captured, record.jump_offs)
    if isinstance(record, Leader) and record.place == TABLE and attribute == "shock":
        harm.check_shock(play, DmzUnit.alone(record), lifts_pin=True)
    if isinstance(record, Leader) and record.team:
        record.join(play.game.teams[record.team])
        record.place = (
            play.game.teams[record.team].place if record.place in IN_PLAY else record.place
        )
    if isinstance(record, Team | Leader) and attribute == "caught":
        record.caught_in, record.caught_for_own = play.game.phase, False
    if isinstance(record, Team):
        _follow_team(play, record, attribute)


def _follow_team(play: DmzPlay, record: Team, attribute: str) -> None:
    if record.place == RESERVE and not record.men:
        record.specialists = {}  # or the team's survival would show that he is with it
    if not record.size and record.place in IN_PLAY:
        harm.bury(play.game, record)
    elif record.size and record.place == DESTROYED and attribute in {"men", "specialists"}:
        record.place, record.hidden = TABLE, False
    if record.place == TABLE and attribute in {"men", "shock", "specialists", "apart"}:
        harm.check_shock(play, play.game.around(record), lifts_pin=True)


def _moved(play: DmzPlay, piece: Element) -> None:
    game = play.game
    piece.hidden &= piece.place == RESERVE
    if isinstance(piece, Vehicle) and piece.place != TABLE:
        unload(play, piece)
    elif isinstance(piece, Team):
        if piece.place != TABLE:
            game.leave_trenches(game.unit(piece))
        for leader in game.unit(piece).leaders:
            leader.team = "" if piece.place == DESTROYED else leader.team
            leader.place = leader.place if piece.place == DESTROYED else piece.place
            leader.hidden &= piece.hidden
    elif isinstance(piece, Leader) and piece.team and game.teams[piece.team].place != piece.place:
        piece.team = ""
