"""A game for a test to play: by script, or at random."""

from pathlib import Path

from tests.asking import force
from warumpire.app.play.campaigns import raise_campaign
from warumpire.app.play.new_game import army_from, plan_from, spelt_out
from warumpire.app.rules.catalogue import stock_house
from warumpire.plugin_api.trials import RandomPlayers, StoredTrial, Trial
from warumpire.store.campaigns import ANY_NUMBER, CampaignTerms

EXAMPLES = Path(__file__).parents[1] / "examples"


def example(name, part):
    return (EXAMPLES / name / f"{part}.toml").read_text(encoding="utf-8")


def platoon(name, *supports, points=60):
    """A DMZ force. Each support is an option's id, or a whole entry."""
    entries = [{"option": each} if isinstance(each, str) else each for each in supports]
    return force("support", entries, game="dmz", platoon=name, year=1968, points=points)


def clan(*units, points=100):
    return force("unit", units, game="raid", points=points)


class Table(Trial):
    def until(self, words, side=None):
        """Do as little as possible until a question's prompt has these words."""
        for _ in range(300):
            if words in self.prompt and (side is None or side == self.asked["side"]):
                return self
            idle = [id for id in ("keep", "end-phase", "hold", "done") if id in self.options]
            self.answer((idle or self.asked["suggestions"])[0])
        raise AssertionError(f"Nothing asked about {words!r}.")

    def log(self, seat="umpire"):
        return " ".join(entry["text"] for entry in self.seen(seat)["log"] if not entry["struck"])


class Stored(StoredTrial, Table):
    pass


def found(club, game, force, **terms):
    """A campaign in which, unless told, all who are lost are dead and can be replaced."""
    army = army_from(spelt_out(force), game, stock_house(), club.rosters)
    campaign = raise_campaign([army], game, stock_house())
    campaign.terms = CampaignTerms(**{"dead_up_to": 6, "replacements": ANY_NUMBER} | terms)
    return club.rosters.found(campaign)


def plan(scenario, rosters=None, **request):
    return plan_from({"scenario": scenario, "tracker": False, **request}, stock_house(), rosters)


Players = RandomPlayers

_MINED = [{"option": "entrenchment", "claymores": 1}, {"option": "ambush", "claymores": 2}]
_SCOUT = {"option": "scout", "squad": 1}
_PIONEERS = {"option": "pioneers", "squad": 2, "pioneer": "trained"}
_EITHER = ("medic", "adjutant", "truck", "sniper", "tripod-gun-team", "extra-squad", _PIONEERS)
_TITLED = [
    {"name": "Lord", "rank": "hero", "title": "samurai", "equipment": ["bow"]},
    {"name": "Dead", "rank": "warrior", "figures": 4, "title": "undead"},
    {"name": "Oni", "rank": "creature"},
    {"name": "Sappers", "rank": "elite", "figures": 3, "pioneer": "veteran"},
]

GAMES = {
    "dmz": {"scenario": "dmz/patrol"},
    "dmz, with every support": {
        "scenario": "dmz/patrol",
        "light": False,
        "forces": [
            platoon("us-army", *_MINED, _SCOUT, *_EITHER, "m113", "m48", "fire-support"),
            platoon("vc-main", "booby-trap", "ambush", "entrenchment", *_EITHER),
        ],
    },
    "dmz in the tracker, with every support": {
        "scenario": "dmz/patrol",
        "tracker": True,
        "house": {"dmz.most-phases": 12},
        "forces": [
            platoon("us-army", *_MINED, _SCOUT, *_EITHER, "m113", "m48", "fire-support"),
            platoon("vc-main", "booby-trap", "ambush", "entrenchment", *_EITHER),
        ],
    },
    "dmz, with a player's army": {
        "scenario": "dmz/patrol",
        "house": example("arvn", "house"),
        "forces": [example("arvn", "force"), "nva"],
    },
    "dmz on screen, with a patrol phase and every support": {
        "scenario": "dmz/patrol",
        "mode": "screen",
        "house": {"dmz.most-phases": 6, "dmz.most-patrol-moves": 4},
        "forces": [
            platoon("us-army", *_MINED, _SCOUT, *_EITHER, "m113", "m48", "fire-support"),
            platoon("vc-main", "booby-trap", "ambush", "entrenchment", *_EITHER),
        ],
    },
    "dmz on screen, at the river with pioneers and vehicles": {
        "scenario": "dmz/river-crossing",
        "mode": "screen",
        "house": {"dmz.most-phases": 6, "dmz.breaking-in": "asked"},
    },
    "raid": {"scenario": "raid/patrol"},
    "raid, with titles and a player's clan": {
        "scenario": "raid/patrol",
        "light": False,
        "anyway": True,
        "house": example("clan", "house"),
        "forces": [example("clan", "force"), clan(*_TITLED, points=200)],
        "pioneers": {"white": "raw"},
    },
    "raid in the tracker": {"scenario": "raid/burn-the-temple-down", "tracker": True},
    "raid on screen": {"scenario": "raid/burn-the-temple-down", "mode": "screen"},
    "raid on screen, with boats, riders and round bases": {
        "scenario": "raid/sea-raid",
        "mode": "screen",
        "house": {"raid.bases": "round"},
        "forces": ["restless-dead", "daimyos-host"],
    },
    "pioneers": {"scenario": "pioneers/works", "pioneers": {"red": "veteran"}},
}
"""What the conformance suite is run on."""


US, VC = "free-world", "communist"


def dmz(ours=(), theirs=(), **request):
    """US Army against Local Viet Cong, at the Free World's first command roll."""
    forces = [platoon("us-army", *ours), platoon("vc-local", *theirs)]
    table = Table("dmz/patrol", forces=forces, **request)
    if "dice" in table.asked:
        table.answer("outcome", {"morale": 11}, "outcome", {"morale": 9})
    else:
        table.answer({"morale": 11}, {"morale": 9})
    return table.until("Command dice")


def firefight(*supports, **request):
    """The same, with each side's first squad on the table."""
    table = dmz(*supports, **request)
    for team in (f"{US}-squad-1a", f"{US}-squad-1b", f"{VC}-squad-1a"):
        table.correct(team, place="table")
    return table


def raid(**request):
    """The sample forces, with White to select the first unit."""
    table = Table("raid/patrol", **request).until("Who acts first")
    return table.answer("white")


def paired(white, red="red-unit-1", orders=2, **request):
    """The same, with White's unit about to take its first order."""
    return raid(**request).answer(white, {"orders": orders}, red, {"orders": 1})
