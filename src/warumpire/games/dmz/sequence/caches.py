"""Hidden caches: their owner picks their sites in secret, and the enemy searches for them."""

from warumpire.engine import Form, Option, Preview, Question, switch
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.mission import searches_by, sites_to_search
from warumpire.games.dmz.rules import missions
from warumpire.games.dmz.sequence.orders import DmzOrder
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import DmzUnit
from warumpire.messages import _, _p, capital, full_stop
from warumpire.missions.state import deed_key
from warumpire.scenario.objectives import TokenEntry

RULE, HIDING = "dmz.search", "cache"


def hide(play: DmzPlay) -> None:
    game = play.game
    for owner in game.sides.values():
        for search in searches_by(game, game.enemy(owner.id)):
            for n in range(1, search.caches + 1):
                free = (game.mission.tokens[id] for id in search.targets if id not in owner.caches)
                sites = [Option(site.id, capital(site.name), on=site.id) for site in free]
                prompt = _("Where is cache {n} of {all} hidden?", n=n, all=search.caches)
                asked = Question(owner.id, HIDING, prompt, sites, rule=RULE, secret=True)
                owner.caches.append(play.ask(asked).option)
            play.act(RULE, _("{side}: the caches are hidden.", side=game.names[owner.id]), owner.id)


class SearchSite(DmzOrder[DmzUnit, TokenEntry]):
    """In place of moving or firing."""

    id, label = "search", _p("site", "Search")

    def allowed(self, play: DmzPlay, unit: DmzUnit) -> bool:
        return not unit.pinned

    def targets(self, play: DmzPlay, unit: DmzUnit) -> list[TokenEntry]:
        return sites_to_search(play.game, unit.side)

    def legal(self, play: DmzPlay, unit: DmzUnit, site: TokenEntry) -> bool:
        return play.ground.team_at(unit, site.id) is not None

    def option(self, play: DmzPlay, unit: DmzUnit, site: TokenEntry) -> Option:
        return super().option(play, unit, site)._replace(label=capital(site.name))

    def preview(self, play: DmzPlay, unit: DmzUnit, site: TokenEntry) -> Preview:
        stakes = play.stakes(missions.search, missions.Searchers(men=unit.men))
        return Preview(_("A search shows whether a cache is there."), rule=RULE, stakes=stakes)

    def carry_out(self, play: DmzPlay, unit: DmzUnit, site: TokenEntry) -> None:
        prompt = _("{unit} searches the {site}", unit=unit.name, site=site.name)
        play.act(RULE, full_stop(prompt), unit.side)
        form = Form.of(missions.SiteSearch, switch("searched", _("The site is searched"), True))
        party = missions.Searchers(men=unit.men)
        if play.rule(unit.side, unit.id, prompt, missions.search, party, form).searched:
            play.reveal()
            play.game.searched[site.id] = True
            count_finds(play.game)
            text = _("There is no cache at the {site}.")
            if play.game.has_done(unit.side, site.id):
                text = _("A cache is found at the {site}!")
            play.say(RULE, text.given(site=site.name), unit.side)


def count_finds(game: DmzState) -> None:
    """A cache is found once its site has been searched."""
    for side in game.sides:
        hidden = game.sides[game.enemy(side)].caches
        for site in (id for search in searches_by(game, side) for id in search.targets):
            game.done[deed_key(side, site)] = site in hidden and game.searched.get(site, False)
