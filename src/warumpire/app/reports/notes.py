"""The notes and photos that players add to a game, for its report."""

from collections.abc import Mapping
from dataclasses import dataclass

from warumpire.app.play.games import Club
from warumpire.engine import GameState
from warumpire.engine.seats import SHARED, SPECTATOR, may_see
from warumpire.errors import NotAllowed, NotFound, UmpireError
from warumpire.messages import _
from warumpire.rulings import Text, fact
from warumpire.rulings.facts import read_plain
from warumpire.rulings.kinds import ANYTHING
from warumpire.store.notes import MOST_NOTES, NOTE_TEXT, PlayersNote, clean_photo


@dataclass(frozen=True)
class _NewNote:
    id: str = fact(Text(40), "Its own, so that it is added once, however often it is sent")
    text: str = fact(NOTE_TEXT, "What happened", "")
    photo: object = fact(ANYTHING, "A JPEG, in base 64", "")


def may_read(seat: str, note: PlayersNote, state: GameState) -> bool:
    """A note may tell a secret, so it is its writer's until the game is over."""
    return note.seat == SHARED or may_see(seat, note.seat, state)


def add(club: Club, id: str, seat: str, sent: Mapping[str, object]) -> None:
    if seat == SPECTATOR:
        raise NotAllowed(_("Spectators only watch."))
    new = read_plain(_NewNote, dict(sent))
    if not (new.text or new.photo):
        raise UmpireError(_("Write a note, or pick a photo."))
    photo = clean_photo(new.photo)
    with club.reading(id) as sitting, club.database.transaction():
        if sum(each.seat == seat for each in club.games.notes(id)) >= MOST_NOTES:
            raise UmpireError(_("The limit is {n} notes. Remove one first.", n=MOST_NOTES))
        step = sitting.match.step.number
        note = PlayersNote(id=f"{seat}-{new.id}", step=step, seat=seat, text=new.text, photo=photo)
        club.games.put_note(id, note)


def written_by(club: Club, id: str, seat: str) -> list[PlayersNote]:
    return [each for each in club.games.notes(id) if each.seat == seat]


def remove(club: Club, id: str, seat: str, note: object) -> None:
    if not any(each.id == note for each in written_by(club, id, seat)):
        raise NotFound(_("That is not one of your notes."))
    club.games.remove_note(id, str(note))
