"""Games going out to a file, and coming back."""

import secrets
from contextlib import suppress

from warumpire.app.play import saves
from warumpire.app.play.games import Club, Started
from warumpire.engine.match.match import Match
from warumpire.engine.seats import SPECTATOR
from warumpire.errors import NotAllowed, Unplayable
from warumpire.files import Source
from warumpire.messages import _
from warumpire.store.exports import packed
from warumpire.store.saved_game import LOST, Setup


def export(club: Club, id: str, by_host: bool) -> bytes:
    """It needs no room on the disk, and the game need not open."""
    view = club.view(id, SPECTATOR, suggest=False)
    if not view["over"]:
        if not by_host:
            raise NotAllowed(_("An unfinished game holds secrets, so only the host can export it."))
        club.announce(id, _("The host exported this game, with every secret in it."))
    with club.database.lock:
        document = club.games.document(id)
    is_spoilt = view["fault"] or any(step["snapshot"] == LOST for step in document["steps"])
    return packed(document | ({saves.UNPLAYABLE: True} if is_spoilt else {}))


def bring_in(club: Club, source: Source) -> Started:
    """It takes its old place in a campaign, unless the game that it was exported from is here."""
    saved, match = saves.open_export(source, club.throw)
    setup = saved.setup
    with club.database.transaction():
        cut_off = bool(setup.campaigns) and not _resumes_its_battle(club, setup, match)
        if cut_off or not setup.campaigns:
            setup.campaigns, setup.battle = {}, secrets.token_hex(6)
        started = club.add(saved)
        if not saved.common_state().result:
            club.games.announce(started.id, _("The host imported this game from a file."))
        elif match:
            club.report_casualties(setup, match, unless_fought=True)
        if cut_off:
            club.games.announce(started.id, _("This is a copy, and so is no part of a campaign."))
    return started


def bring_in_campaign(club: Club, source: Source) -> str:
    """Any of its games that are here already, and that it does not know of, are entered in it."""
    with club.database.transaction():
        id = club.rosters.bring_in(source)
        for game in club.games.of_campaign(id).values():
            with suppress(Unplayable), club.reading(game) as sitting:
                club.report_casualties(sitting.setup, sitting.match, unless_fought=True)
    return id


def _resumes_its_battle(club: Club, setup: Setup, match: Match | None) -> bool:
    """A file in format 1 did not say which battle it was, and is given the one that it fits."""
    here = club.games.battles()
    if setup.battle or match is None:
        return bool(setup.battle) and setup.battle not in here
    if match.state.result:
        side, campaign = next(iter(setup.campaigns.items()))
        losses = match.ruleset.casualties(match.state, side)
        setup.battle = club.rosters.battle_like(campaign, setup.title, losses, here)
    elif all(game.over or game.title != setup.title for game in club.games.listed()):
        setup.battle = secrets.token_hex(6)
    return bool(setup.battle)
