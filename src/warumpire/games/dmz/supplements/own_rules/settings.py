"""The table of own rules, each of which is also a support option."""

from collections.abc import Iterator

from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.supplements.own_rules.vocabulary import DmzVocabulary
from warumpire.messages import Words
from warumpire.own_rules.book import OwnBook

BOOK = OwnBook(DmzVocabulary(), "supports", lambda key: {"role": key})


class DmzOwnRules(DmzRules):
    own = BOOK.table

    def contradictions(self) -> Iterator[Words]:
        return BOOK.contradictions(self.house)
