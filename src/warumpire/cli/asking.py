"""Asking for a player's dice, handful by handful."""

from collections.abc import Sequence

from rich.text import Text

from warumpire.cli.screen import console, worded
from warumpire.dice import Handful, TypedFaces, random_faces, read_faces
from warumpire.errors import UmpireError
from warumpire.messages import _


def ask_for(handful: Handful) -> Sequence[int]:
    """A slip is asked again, so the handfuls before it are not lost."""
    screen = console(stderr=True)  # standard output may be carrying JSON
    roll = worded(_("Roll {dice}", dice=handful), "bold")
    prompt = Text.assemble(roll, " ", worded(_("(Enter rolls for you)"), "dim"), ": ")
    while True:
        screen.print(prompt, end="", soft_wrap=True)
        try:
            line = input().strip()
        except EOFError:
            text = _("dice: too few. The input ended before {roll}.", roll=handful)
            raise UmpireError(text) from None
        if not line:
            return random_faces()(handful)
        try:
            return _faces(line, handful)
        except UmpireError as error:
            screen.print(worded(error.words, "red"))


def _faces(line: str, handful: Handful) -> Sequence[int]:
    run_together = line.isdigit() and handful.sides < 10  # 426 is 4, 2 and 6
    typed = TypedFaces(read_faces(list(line) if run_together else line))
    faces = typed(handful)
    typed.check_all_used()
    return faces
