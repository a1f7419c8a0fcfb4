"""The table of own rules, each of which is also an item of equipment."""

from collections.abc import Iterator

from warumpire.games.raid.settings import RaidRules
from warumpire.games.raid.supplements.own_rules.vocabulary import RaidVocabulary
from warumpire.messages import Words
from warumpire.own_rules.book import OwnBook

BOOK = OwnBook(RaidVocabulary(), "equipment", lambda key: {"slot": "other"})


class RaidOwnRules(RaidRules):
    own = BOOK.table

    def contradictions(self) -> Iterator[Words]:
        return BOOK.contradictions(self.house)
