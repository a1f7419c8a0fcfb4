"""Games in which a player brings a force in secret. Such a game starts once every side has one."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from warumpire.app.play import starting
from warumpire.app.play.games import Club
from warumpire.app.play.links import OWN_TOKEN, shut_out
from warumpire.app.play.starting import Army, GamePlan, IllegalForce, house_of
from warumpire.app.rules import desk
from warumpire.app.rules.catalogue import FORMS
from warumpire.app.scenarios.catalogue import find_scenario
from warumpire.errors import NotAllowed, NotFound, Stale, UmpireError, about, fault_at
from warumpire.files import Source
from warumpire.forces import Report
from warumpire.messages import _
from warumpire.plugins.installed import GAMES
from warumpire.rulings.facts import facts_of, is_blank
from warumpire.rulings.house import House
from warumpire.store.invitations import INVITATION_UPGRADES, Invitation, Place
from warumpire.store.seats import digest_of, new_token
from warumpire.words import known_word

MOST_WAITING = 100


class Guest(NamedTuple):
    """What the holder of one side's token may know."""

    side: str
    place: Place
    title: str
    game: str
    house: House
    ready: list[tuple[str, bool]]
    """Each side's name, and whether it has its force."""

    @property
    def report(self) -> Report | None:
        """On its own force."""
        file = self.place.force
        return _report(Army.of(file), self.game, self.house) if file else None


def invite(club: Club, plan: GamePlan, terms: Mapping[str, Mapping[str, object]]) -> str:
    """`terms` has what is agreed for each side whose player brings its force."""
    scenario, places = plan.scenario, {}
    for side, each in scenario.sides.items():
        with about(each.name):
            if side in terms and side in plan.bots:
                raise UmpireError(_("the computer cannot bring a force. Pick one for it."))
            place = places[side] = Place(name=each.name, secret=side in terms)
            place.link = "" if side in plan.bots else new_token()
            if place.secret:
                place.terms = _read_terms(terms[side], scenario.game, plan.house)
            else:
                army = plan.armies[side]
                place.force, place.campaign = army.file, army.campaign
    _rehearse(plan)
    invitation = Invitation(
        format=len(INVITATION_UPGRADES) + 1,
        title=scenario.title,
        game=scenario.game,
        scenario=scenario.id,
        scenario_text=scenario.text,
        rules=plan.house.whole(scenario.game),
        places=places,
        skills={id: dict(levels) for id, levels in plan.skills.items()},
        bots=dict(plan.bots),
        tracker=plan.tracker,
        light=plan.light,
        anyway=plan.anyway,
        on_screen=plan.on_screen,
        notes=list(plan.notes),
    )
    with club.database.transaction():
        if len(club.invitations.listed()) >= MOST_WAITING:
            text = _("The limit is {most} waiting games. Delete some first.", most=MOST_WAITING)
            raise UmpireError(text)
        club.invitations.save(id := secrets.token_hex(6), invitation)
    return id


def _read_terms(typed: Mapping[str, object], game: str, house: House) -> dict[str, object]:
    terms = {}
    for fact in facts_of(FORMS[game].heading, house):
        if not is_blank(raw := typed.get(fact.name)):
            with about(fact.name):
                terms[fact.name] = fact.kind.write(fact.kind.read(raw))
    return terms


def _rehearse(plan: GamePlan) -> None:
    """Muster with a sample for each absent force, so that any refusal is about those present."""
    sample = Army(Source.at(next(iter(GAMES[plan.scenario.game].sample_forces().values()))))
    armies = dict.fromkeys(plan.scenario.sides, sample) | dict(plan.armies)
    starting.muster(replace(plan, armies=armies, anyway=True))
    faults = [
        fault_at(plan.scenario.sides[side].name, str(problem))
        for side, army in plan.armies.items()
        for problem in _report(army, plan.scenario.game, plan.house).problems
    ]
    if faults and not plan.anyway:
        raise IllegalForce(*faults)


def relink(club: Club, id: str, typed: object) -> None:
    """What was brought through the old link is thrown away, or the new one would show it."""
    with club.database.transaction():
        invitation = _waiting(club, id)
        people = [side for side in invitation.places if side not in invitation.bots]
        with about("seat"):
            place = invitation.places[known_word(typed, people, _("a player's side"))]
        place.link, place.digest, place.relinked = new_token(), "", True
        place.force = None if place.secret else place.force
        club.invitations.save(id, invitation)


def claim(club: Club, id: str, link: str, own: str) -> str:
    """As `links.claim`, whether or not the game has begun."""
    with club.database.transaction():
        if (invitation := club.invitations.find(id)) is None:
            return club.claim(id, link, own)
        for token in (own, link):
            if _side_of(invitation, token):
                return token
        for place in invitation.places.values():
            if place.link and digest_of(place.link) == digest_of(link) and OWN_TOKEN.fullmatch(own):
                place.link, place.digest = "", digest_of(own)
                club.invitations.save(id, invitation)
                return own
    raise shut_out()


def guest(club: Club, id: str, token: str) -> Guest:
    """`Stale` says that the game has begun."""
    invitation = _waiting(club, id)
    if not (side := _side_of(invitation, token)):
        raise shut_out()
    ready = [(place.name, place.force is not None) for place in invitation.places.values()]
    house = house_of(invitation.rules)
    return Guest(side, invitation.places[side], invitation.title, invitation.game, house, ready)


def check(player: Guest, army: Army) -> Report:
    return _report(_on_terms(player, army), player.game, player.house)


def bring(club: Club, id: str, token: str, army: Army) -> None:
    """It takes the place of any brought before."""
    with club.database.transaction():
        player, invitation = guest(club, id, token), _waiting(club, id)
        plan, army = _plan(invitation), _on_terms(player, army)
        _rehearse(replace(plan, armies={player.side: army}, anyway=False))
        invitation.places[player.side].force = army.file
        club.invitations.save(id, invitation)
        if all(place.force for place in invitation.places.values()):
            _start(club, id, invitation, plan)


def _start(club: Club, id: str, invitation: Invitation, plan: GamePlan) -> None:
    places = invitation.places
    try:
        armies = {side: _present(club, place) for side, place in places.items()}
        club.start(replace(plan, armies=armies), id)
    except UmpireError:  # its words may tell of the other side's force
        raise UmpireError(
            _(
                "Your force is in order, but the game cannot start. The host may have too many "
                "games, or have changed a campaign. Ask for a new game."
            )
        ) from None
    club.invitations.remove(id)
    for side, place in places.items():
        if side not in invitation.bots:
            club.seats.carry_over(id, side, place.digest or digest_of(place.link), place.link)
    with club.changing(id) as sitting:
        for place in places.values():
            if place.secret:
                told = _("{side}: the force was brought in secret.", side=place.name)
                sitting.match.announce(told)
            if place.relinked:
                told = _("The host made a new link for {side} beforehand.", side=place.name)
                sitting.match.announce(told)


def _waiting(club: Club, id: str) -> Invitation:
    with club.database.lock:
        if invitation := club.invitations.find(id):
            return invitation
        if club.has_begun(id):
            raise Stale(_("The game has begun."))
    raise NotFound(_("There is no such game. The host may have deleted it."))


def _side_of(invitation: Invitation, token: str) -> str | None:
    digest = digest_of(token)
    return next((side for side, each in invitation.places.items() if each.digest == digest), None)


def _plan(invitation: Invitation) -> GamePlan:
    source = Source.of_text(invitation.title, invitation.scenario_text)
    return GamePlan(
        find_scenario(source).called(invitation.scenario, invitation.game),
        house_of(invitation.rules),
        skills=invitation.skills,
        tracker=invitation.tracker,
        light=invitation.light,
        anyway=invitation.anyway,
        on_screen=invitation.on_screen,
        bots=invitation.bots,
        notes=invitation.notes,
    )


def _on_terms(player: Guest, army: Army) -> Army:
    if not player.place.secret:
        raise NotAllowed(_("The host has picked this side's force."))
    return army._replace(heading={**army.heading, **player.place.terms})


def _report(army: Army, game: str, house: House) -> Report:
    return desk.check(army.source, {**army.heading, "game": game}, house)


def _present(club: Club, place: Place) -> Army:
    """A campaign's units are as they stand when the game begins."""
    assert place.force
    roster = club.rosters.army(place.campaign).roster if place.campaign else None
    return Army.of(place.force)._replace(
        campaign=place.campaign, roster=roster, secret=place.secret
    )
