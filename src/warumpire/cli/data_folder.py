"""The data folder, and the house rules that the browser saves in it."""

from argparse import Namespace
from pathlib import Path

from platformdirs import user_data_path

from warumpire.app.house.file import FILE_NAME
from warumpire.app.rules.catalogue import open_house, stock_house
from warumpire.cli.screen import say_aside
from warumpire.errors import UmpireError
from warumpire.messages import _, joined, stock_text
from warumpire.rulings.house import House
from warumpire.words import quote

_STOCK = _("Add --stock for the stock rules.")


def data_folder(given: str | None) -> Path:
    """The one that --data names, or else the user's own. It need not exist."""
    try:
        return Path(given).expanduser() if given else user_data_path("warumpire", appauthor=False)
    except RuntimeError:
        raise UmpireError(_("There is no such home folder. Name a folder with --data.")) from None


def house_in_force(arguments: Namespace) -> House:
    """Saved rules are announced, as nothing on the command line shows that they apply."""
    if arguments.stock or arguments.house is not None:
        return open_house(arguments.house)
    saved = data_folder(arguments.data) / FILE_NAME
    try:
        if arguments.data and not saved.parent.is_dir():
            raise NotADirectoryError(0, stock_text("there is no such folder"))
        house = open_house(saved if saved.exists() else None)
    except OSError as error:
        folder = quote(str(saved.parent), 200)
        text = _("Cannot look in {folder}: {cause}.", folder=folder, cause=error.strerror)
        raise UmpireError(joined([text, _STOCK])) from None
    except UmpireError as error:
        text = _("Mend the house rules saved in {file}.", file=saved)
        raise UmpireError(*error.lines, joined([text, _STOCK])) from None
    if house.beyond(stock_house()).keys() - {"name"}:
        if house.name == FILE_NAME:
            text = _("Using the house rules saved in {file}.")
        else:
            text = _("Using the house rules {name} saved in {file}.", name=quote(house.name))
        say_aside(joined([text.given(file=saved), _STOCK]), "magenta")
    return house
