"""Looking back: a finished game's replay, and what has happened since a player last looked."""

from warumpire.app.play.games import Club
from warumpire.engine.history.log import CHAT
from warumpire.engine.history.snapshots import thawed
from warumpire.engine.match import views
from warumpire.engine.seats import UMPIRE, may_see
from warumpire.errors import NotFound
from warumpire.messages import _
from warumpire.rulings.settings import Reader

MOST_REMARKS_SHOWN = 10


def moment(club: Club, id: str, seat: str, number: int, since: int = 0) -> views.Json:
    """The books and the board just after one step, with no secret that the seat lacks today.

    With `since`, the id of a line of its log, the first moment is the last that it had seen.
    """
    with club.reading(id) as sitting:
        match, games = sitting.match, club.games
        ruleset, reader = match.ruleset, UMPIRE if match.state.result else seat
        steps = games.eventful_steps(id, reader)
        if since and (unseen := games.eventful_steps(id, seat, since)):
            steps = steps[max(steps.index(unseen[0]) - 1, 0) :]
        if not steps:
            raise NotFound(_("Nothing has happened yet."))
        step = steps[min(number, len(steps) - 1)]
        state = match.state
        if step < match.step.number:
            state = thawed(ruleset.state, games.step(id, step + 1).snapshot)
        entries = games.log_up_to(id, reader, step)
        news = (each for each in entries if each.step == step)
        rules = ruleset.settings(Reader(match.rulebook.house(state.house)))
        cards = ruleset.cards(state, lambda side: may_see(reader, side, match.state), rules)
        view = {
            "id": id,
            "seat": seat,
            "sides": views.outcome(state)["sides"],
            "status": ruleset.status(state),
            "scores": views.scores(ruleset, state, rules),
            "last": len(steps) - 1,
            "timeline": [
                {"moment": steps.index(at), "kind": kind, "side": side}
                for at, kind, side in games.landmarks(id, reader)
                if at >= steps[0]
            ],
            "board": views.board(ruleset, state, rules, reader, news),
            "cards": [views.card_document(card) for card in cards],
            "log": views.log_page(entries, reader),
        }
    return dict(views.in_words(view))


def missed(club: Club, id: str, seat: str, since: int) -> views.Json:
    """How many actions there have been after a line of a seat's log, and what others wrote."""
    with club.database.lock:
        club.revision(id)
        actions, remarks = (club.games.log_since(id, seat, since, k) for k in ("action", CHAT))
    theirs = [each for each in remarks if each.event.side != seat][-MOST_REMARKS_SHOWN:]
    return {"actions": len(actions), "remarks": views.log_page(theirs, seat)}
