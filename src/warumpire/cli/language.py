"""The language of a command: the one that `--lang` names, or the locale's."""

import argparse
import locale
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from warumpire.errors import UmpireError
from warumpire.languages import ENGLISH, Language, say
from warumpire.messages import _
from warumpire.plugins.catalogues import preferred

_ARGPARSE_WORDS = (
    _("usage: "),
    _("positional arguments"),
    _("options"),
    _("show this help message and exit"),
    _("argument {flag}: {fault}", flag="%(argument_name)s", fault="%(message)s"),
    _("expected one argument"),
    _("not allowed with argument {flag}", flag="%s"),
    _("ignored explicit argument {typed}", typed="%r"),
    _("the following arguments are required: {flags}", flags="%s"),
)


def local_language() -> Language:
    """By gettext's rules. A terminal on macOS sets LANG itself, and one on Windows does not."""
    named = next(filter(None, map(os.getenv, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not named and sys.platform == "win32":
        from ctypes import windll

        named = locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), "")
    try:
        return preferred([*os.getenv("LANGUAGE", "").split(":"), named]) or ENGLISH
    except UmpireError as error:  # a slip in a catalogue must not stop every command
        logging.getLogger("warumpire").warning(error)
        return ENGLISH


@contextmanager
def argparse_translated() -> Iterator[None]:
    """Its only hook is the name under which it imports gettext."""
    ours, module = {str(words): words for words in _ARGPARSE_WORDS}, vars(argparse)
    before = module["_"]
    module["_"] = lambda english: say(ours[english]) if english in ours else english
    try:
        yield
    finally:
        module["_"] = before
