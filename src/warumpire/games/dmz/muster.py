"""From a platoon's tables to its squads, teams and leaders."""

from collections import Counter
from collections.abc import Iterator, Mapping

from warumpire.engine import Entrant, Fate, RosterUnit
from warumpire.forces.reading import Force
from warumpire.games.dmz import force as forces
from warumpire.games.dmz import hooks, reinforcements
from warumpire.games.dmz.platoon import (
    Organisation,
    PlatoonHeading,
    SquadPlan,
    men_of,
    organisation,
)
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Squad, Written
from warumpire.games.dmz.troops import DESTROYED, Leader, Team
from warumpire.messages import stock_text
from warumpire.rulings import Counts
from warumpire.rulings.facts import facts_of
from warumpire.scenario import Scenario

TEAM_LETTERS = "ABCDEFGHIJ"
TAGS = {"vc": "VC", "nva": "NVA"}


def _heading(force: Force) -> PlatoonHeading:
    assert isinstance(force.heading, PlatoonHeading)
    return force.heading


def roster(force: Force, rules: DmzRules) -> list[RosterUnit]:
    own = organisation(_heading(force), rules)
    units = [(f"squad-{n}", s.name or _squad(n), s.teams) for n, s in enumerate(own.squads, 1)]
    units += [(entry, name, (kit,)) for entry, name, kit in _extra_teams(own, rules)]
    posts = [(f"senior-{n}", name, _senior(n, own)) for n, name in enumerate(own.senior_leaders, 1)]
    posts += [
        (f"{entry}-leader", squad.leader, stock_text("Leader of {squad}", squad=name))
        for (entry, name, _), squad in zip(units, own.squads, strict=False)
    ]
    return [
        RosterUnit(entry, name, men := sum(men_of(kit, rules) for kit in kits), men)
        for entry, name, kits in units
    ] + [RosterUnit(id, name or post, 1, 1, post=post, leads=True) for id, name, post in posts]


def _squad(number: int) -> str:
    return stock_text("Squad {n}", n=number)


def _senior(number: int, own: Organisation) -> str:
    if own.senior_leaders[1:]:
        return stock_text("Senior leader {n}", n=number)
    return stock_text("Senior leader")


def _extra_teams(own: Organisation, rules: DmzRules) -> Iterator[tuple[str, str, Counts]]:
    for n, kit in enumerate(own.extra_teams, 1):
        yield f"team-{n}", stock_text("{w} team {n}", w=short_name(kit[0][0], rules), n=n), kit


def short_name(weapon: str, rules: DmzRules) -> str:
    """'M60' for a belt machine gun. A class that several weapons share keeps its own name."""
    row = next(row for row in rules.reader.book.choices("dmz.weapons") if row.id == weapon)
    return row.also[0] if len(row.also) == 1 else str(row.label)


def muster(entrants: Mapping[str, Entrant], rules: DmzRules, scenario: Scenario) -> DmzState:
    names = {side: entrant.name for side, entrant in entrants.items()}
    game = DmzState(stage="briefing", names=names, sides={})
    game.begin_mission(scenario)
    reinforcements.check_names(scenario, rules)
    for id, entrant in entrants.items():
        heading = _heading(entrant.force)
        tag = TAGS.get(rules.platoons[heading.platoon].side, "")
        game.sides[id] = side = DmzSide(
            id=id,
            force=entrant.force.name,
            platoon=heading.platoon,
            tag="Red" if any(other.tag == tag for other in game.sides.values()) else tag,
            year=heading.year,
            points=None if heading.points is None else str(heading.points),
            listed=[_written(entry, rules) for entry in entrant.force.entries],
            in_campaign=entrant.in_campaign,
            jump_offs=rules.jump_offs,
        )
        _raise_platoon(game, side, organisation(heading, rules), rules)
        if entrant.in_campaign:
            _bring_to_strength(game, side, entrant.roster)
            _fill_posts(game, side, entrant.roster)
        hooks.MUSTERED(rules, game, side, entrant)
    return game


def _written(entry: forces.Purchase, rules: DmzRules) -> Written:
    values = ((fact, getattr(entry, fact.name)) for fact in facts_of(type(entry), rules.house))
    return {fact.name: fact.kind.write(value) for fact, value in values if value is not None}


def _raise_platoon(game: DmzState, side: DmzSide, own: Organisation, rules: DmzRules) -> None:
    for n, name in enumerate(own.senior_leaders, 1):
        id = f"{side.id}-senior-{n}"
        usual = side.calls(_senior(n, own))
        game.leaders[id] = Leader(
            id=id, side=side.id, name=name or usual, initiative=rules.senior_initiative
        )
    for squad in own.squads:
        raise_squad(game, side, squad, rules)
    for entry, name, kit in _extra_teams(own, rules):
        raise_team(game, side, f"{side.id}-{entry}", side.calls(name), kit, rules).entry = entry


def squads_of(game: DmzState, side: DmzSide) -> list[Squad]:
    return [squad for squad in game.squads.values() if squad.side == side.id]


def raise_squad(
    game: DmzState, side: DmzSide, plan: SquadPlan, rules: DmzRules, hidden: bool = False
) -> None:
    number = len(squads_of(game, side)) + 1
    entry, name = f"squad-{number}", plan.name or side.calls(_squad(number))
    id, kits = f"{side.id}-{entry}", plan.teams
    game.squads[id] = Squad(id, side.id, name, entry)
    for letter, kit in zip(TEAM_LETTERS, kits, strict=False):
        lettered = side.calls(stock_text("Team {n}{letter}", n=number, letter=letter))
        own_name = lettered if len(kits) > 1 else name
        team = raise_team(game, side, f"{id}{letter.lower()}", own_name, kit, rules)
        team.squad, team.entry, team.hidden = id, entry, hidden
    game.leaders[f"{id}-leader"] = Leader(
        id=f"{id}-leader",
        side=side.id,
        name=plan.leader or side.calls(stock_text("Leader {n}", n=number)),
        squad=id,
        team=f"{id}a",
        initiative=rules.junior_initiative,
        hidden=hidden,
    )


def raise_team(
    game: DmzState, side: DmzSide, id: str, name: str, kit: Counts, rules: DmzRules
) -> Team:
    men, platoon = men_of(kit, rules), rules.platoons[side.platoon]
    team = Team(
        id=id,
        side=side.id,
        name=name,
        quality=platoon.quality,
        aggressive=platoon.aggressive,
        kit=dict(kit),
        started=men,
        men=men,
    )
    game.teams[id] = team
    return team


def _bring_to_strength(game: DmzState, side: DmzSide, units: Mapping[str, RosterUnit]) -> None:
    """A campaign's squads are as its roster has them, with the gaps in their largest teams."""
    for entry, unit in units.items():
        teams = [t for t in game.teams.values() if (t.side, t.entry) == (side.id, entry)]
        for _gap in range(sum(team.men for team in teams) - unit.figures):
            max(teams, key=lambda team: team.men).men -= 1
        for team in teams:
            team.started = team.men
    for team in [team for team in game.teams.values() if not team.men]:
        del game.teams[team.id]
    for leader in game.leaders.values():
        if leader.squad and leader.team not in game.teams:
            leader.team = next((t.id for t in game.teams.values() if t.squad == leader.squad), "")


def _fill_posts(game: DmzState, side: DmzSide, units: Mapping[str, RosterUnit]) -> None:
    for holder in units.values():
        if leader := game.leaders.get(f"{side.id}-{holder.id}"):
            name = leader.name if holder.name == holder.post else holder.name
            leader.name = name if holder.figures else stock_text("Stand-in for {name}", name=name)
            leader.initiative = max(leader.initiative + holder.bonus, 1)


def fates(game: DmzState, side: str) -> dict[str, Fate]:
    return {
        leader.id.removeprefix(f"{side}-"): "dead" if leader.place == DESTROYED else "wounded"
        for leader in game.leaders.values()
        if leader.side == side and (leader.place == DESTROYED or leader.wounds)
    }


def casualties(game: DmzState, side: str) -> dict[str, int]:
    lost: Counter[str] = Counter()
    for team in game.teams.values():
        if team.side == side and team.entry:
            lost[team.entry] += team.lost
    return dict(lost)
