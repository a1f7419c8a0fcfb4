"""What follows an attack on infantry: leaders, kills, shock, and force morale, in that order."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

from warumpire.dice import rehearse, what_to_roll
from warumpire.engine import Form, count, pick
from warumpire.games.dmz import hooks, mission
from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules import command, hits, leaders, movement
from warumpire.games.dmz.sequence import civilians
from warumpire.games.dmz.sequence.chain_dice import ChainDieOrder
from warumpire.games.dmz.sequence.low_morale import set_morale
from warumpire.games.dmz.sequence.orders import DmzMenu
from warumpire.games.dmz.settings import FATES
from warumpire.games.dmz.state import DmzState
from warumpire.games.dmz.troops import DESTROYED, IN_PLAY, DmzUnit, Infantry, Leader, Team
from warumpire.messages import Words, _, _n, term
from warumpire.rulings.measures import summary

MOST_HARM = 99


def harm_form(
    detail: Words = "", teams: Sequence[Team] = (), to_roll: Callable[[], Words] | None = None
) -> Form[hits.Harm]:
    """Given several teams, players may say how much of the totals falls on each."""
    totals = {"kills": _("Kills"), "shock": _("Shock")}
    fields = [count(name, label, MOST_HARM) for name, label in totals.items()]
    of_which = {"kills": _("Kills that fall on {team}"), "shock": _("Shock that falls on {team}")}
    fields += [
        count(f"{name}-{team.id}", label.given(team=team.name), MOST_HARM)._replace(more=True)
        for team in (teams if teams[1:] else ())
        for name, label in of_which.items()
    ]

    def shared(name: str, facts: Mapping[str, Any]) -> int:
        named = [facts.get(f"{name}-{team.id}", 0) for team in teams]
        if not any(named):
            return int(facts[name])
        takers = [n for n, share in enumerate(named) if not share] or range(len(teams))
        rest = shares(max(facts[name] - sum(named), 0), [teams[n].size for n in takers])
        more = dict(zip(takers, rest, strict=True))
        return hits.ByTeam(share + more.get(n, 0) for n, share in enumerate(named))

    def read(facts: Mapping[str, Any]) -> hits.Harm:
        return hits.Harm(*(shared(name, facts) for name in totals))

    return Form(fields, read, list(totals), detail, to_roll=to_roll)


def shares(amount: int, sizes: Sequence[int]) -> list[int]:
    """An amount dealt out evenly, with the odd ones to the largest."""
    dealt = [0] * len(sizes)
    turns = cycle(sorted(range(len(sizes)), key=lambda index: -sizes[index]))
    for _each in range(amount if sizes else 0):
        dealt[next(turns)] += 1
    return dealt


def suffer(play: DmzPlay, unit: DmzUnit, kills: int, shock: int, lump: int = 1) -> None:
    """The harm of an enemy's blast, which endangers any civilians close by as well."""
    civilians.endanger(play, unit)
    take_harm(play, unit, kills, shock, lump)


def take_harm(play: DmzPlay, unit: DmzUnit, kills: int, shock: int, lump: int = 1) -> None:
    """Each team keeps what its own dice did. A mere total is shared, its shock `lump` at a time."""
    if isinstance(kills, hits.ByTeam) and isinstance(shock, hits.ByTeam):
        for team, *own in zip(unit.teams, kills.shares, shock.shares, strict=True):
            text = _("{team} takes {harm}.", team=team.name, harm=summary(hits.Harm(*own)))
            if any(own):
                play.say("dmz.hit-effect", text, unit.side)
    setbacks = take_kills(play, unit, kills)
    add_shock(unit.bearers, shock, lump)
    if kills or shock:
        test_morale(play, unit.side, setbacks + aftermath(play, unit))


def take_kills(play: DmzPlay, unit: DmzUnit, kills: int) -> list[str]:
    """Gives the setback that a leader's fate brings, if any."""
    leader, setbacks = _hit_leader(play, unit, kills) if kills and unit.leaders else (None, [])
    fallen = _fallen(unit.teams, kills, leader)
    play.ground.pick_casualties(unit, fallen)
    for team in (each for each in unit.teams if fallen[each.id]):
        mission.leave_wounded(play, team)
        for _each in range(fallen[team.id]):
            _lose_a_man(play, team)
    return setbacks


def _fallen(teams: Sequence[Team], kills: int, leader: Leader | None) -> Counter[str]:
    """A leader who is hit takes one kill, from his own team if that has any."""
    fallen = Counter[str]()
    if isinstance(kills, hits.ByTeam):
        fallen.update(dict(zip((team.id for team in teams), kills.shares, strict=True)))
        if leader:
            fallen[leader.team if fallen[leader.team] else fallen.most_common(1)[0][0]] -= 1
        return fallen & Counter({team.id: team.size for team in teams})
    turns = cycle(sorted(teams, key=lambda team: -team.size))
    for _each in range(min(kills - bool(leader), sum(team.size for team in teams))):
        fallen[next(team.id for team in turns if team.size > fallen[team.id])] += 1
    return fallen


def _lose_a_man(play: DmzPlay, team: Team) -> None:
    if team.men:
        team.men -= 1
        return
    last = next(id for id, is_here in team.specialists.items() if is_here)
    team.specialists[last] = False
    for man in (each for each in hooks.SPECIALISTS(play.rules) if each.id == last):
        text = _("The {specialist} is the last casualty of {team}.", specialist=man.name)
        play.say(man.rule, text.given(team=team.name), team.side)


def add_shock(teams: Sequence[Infantry], shock: int, lump: int = 1) -> None:
    if isinstance(shock, hits.ByTeam):
        dealt = shock.shares
    else:
        teams = [team for team in teams if team.size]
        (lumps, odd), calmest = divmod(shock, lump or 1), [-team.shock for team in teams]
        whole = zip(shares(lumps, calmest), shares(odd, calmest), strict=True)
        dealt = tuple(n * (lump or 1) + more for n, more in whole)
    for team, share in zip(teams, dealt, strict=True):
        team.shock = min(team.shock + share, hits.SHOCK_MARKERS.most)


def _hit_leader(play: DmzPlay, unit: DmzUnit, kills: int) -> tuple[Leader | None, list[str]]:
    named = {leader.name: leader for leader in unit.leaders}
    exposed = leaders.Exposed(kills, tuple(named), alone=not unit.teams)
    outcomes = {"none": leaders.LeaderHit(hit=False)} if unit.teams else {}
    for leader in unit.leaders:
        outcomes |= {f"{leader.id}-{f}": leaders.LeaderHit(True, leader.name, f) for f in FATES}
    labels = {
        id: _("{leader}: {fate}", leader=hit.leader, fate=term(hit.fate))
        if hit.fate
        else _("No leader is hit")
        for id, hit in outcomes.items()
    }
    form = Form(
        [pick("hit", "", labels)],
        lambda facts: outcomes[facts["hit"]],
        ["hit"],
        to_roll=lambda: what_to_roll(rehearse(leaders.leader_hit, exposed, play.rules, face=1)),
    )
    prompt = _n(
        "{n} kill on {unit}, and its leaders",
        "{n} kills on {unit}, and its leaders",
        kills,
        unit=unit.name,
    )
    _hit, name, fate = play.rule(unit.side, unit.id, prompt, leaders.leader_hit, exposed, form)
    return (named[name], _wound(named[name], fate)) if name and fate else (None, [])


def _wound(leader: Leader, fate: str) -> list[str]:
    rank = "jl" if leader.squad else "sl"
    if fate == "killed":
        leader.place = DESTROYED
        return ["support-destroyed" if leader.is_medic else f"{rank}-killed"]
    if fate == "wounded":
        leader.initiative, leader.wounds = max(leader.initiative - 1, 0), leader.wounds + 1
    else:
        leader.out = True
    return [] if leader.is_medic else [f"{rank}-wounded"]


def aftermath(play: DmzPlay, unit: DmzUnit, has_run: bool = False) -> list[str]:
    """Remove dead teams and check shock. One attack rolls a squad's row or its teams', not both."""
    game, dead = play.game, [team for team in unit.teams if not team.size]
    living = [team for team in unit.teams if team.size]
    for team in dead:
        play.say("dmz.force-morale", _("{team} is wiped out.", team=team.name), team.side)
        bury(game, team)
    play.ground.tidy()  # which may leave a squad in parts, each with its own shock
    parts = list({part.id: part for part in map(game.around, living)}.values())
    parts += [unit] * (not unit.teams and any(each.size for each in unit.leaders))
    broke = [part for part in parts if check_shock(play, part)]
    for part in broke:
        game.leave_trenches(part)
        prompt = _("{part} runs", part=part.name)
        if not has_run and (ran := play.rule(unit.side, unit.id, prompt, movement.run, ())):
            play.ground.retreat(part, ran.inches)
    squad = unit.teams[0].squad if unit.teams else ""
    if squad and not game.in_squad(squad, *IN_PLAY):
        return ["squad-destroyed"]
    broken = breaking(game, unit) if broke else []
    if broken == ["squad-breaks"]:
        return broken
    return ["support-destroyed" if team.support else "team-destroyed" for team in dead] + broken


def breaking(game: DmzState, unit: DmzUnit) -> list[str]:
    """A leader on his own is tested only if he routs."""
    if not unit.teams:
        return []
    squad = unit.teams[0].squad
    whole = squad and all(team.broken for team in game.in_squad(squad, *IN_PLAY))
    return ["squad-breaks" if whole else "team-breaks"]


def bury(game: DmzState, team: Team) -> None:
    """Its leaders join the rest of their unit, or are left on their own."""
    others = [each for each in game.around(team).teams if each.size]
    game.leave_trenches(game.unit(team))
    for leader in game.leaders.values():
        if leader.team == team.id:
            leader.team = others[0].id if others else ""
    team.place, team.shock = DESTROYED, 0
    team.pinned = team.broken = team.caught = team.overwatch = team.covering = False


def check_shock(play: DmzPlay, unit: DmzUnit, lifts_pin: bool = False) -> bool:
    """Whether the unit has just broken. A pin lifts only at the end of a turn."""
    was = (any(each.pinned for each in unit.bearers), unit.broken)
    if not (unit.shock or any(was)):
        return False
    strain = hits.Strain(men=unit.men + len(unit.leaders), shock=unit.shock)
    [state] = hits.shock(play.reasons(unit.side, about=unit.name), strain, play.rules)
    now = (state != "steady" or (was[0] and not lifts_pin), state == "broken")
    for bearer in unit.bearers:
        bearer.pinned, bearer.broken = now
    for team in unit.teams:
        team.overwatch &= not team.broken
    if now != was:
        pinned = _("{unit} is pinned.") if now[0] else _("{unit} is no longer pinned.")
        text = _("{unit} is broken.") if now[1] else pinned
        play.say("dmz.shock", text.given(unit=unit.name), unit.side)
    mission.drop_what_cannot_be_carried(play)
    return now[1] and not was[1]


def pin_for_now(play: DmzPlay, unit: DmzUnit, until_own: bool = False) -> None:
    """`until_own` holds it through its own side's next phase, whatever comes between."""
    living = [each for each in unit.bearers if each.place in IN_PLAY]
    for each in living:
        each.caught_for_own = until_own or (each.caught and each.caught_for_own)
        each.caught, each.caught_in = True, play.game.phase
    if living:
        text = _("{unit} is temporarily pinned. The pin will lift by itself.", unit=unit.name)
        play.say("dmz.temporary-pin", text, unit.side)


def test_morale(play: DmzPlay, side: str, setbacks: Iterable[str]) -> None:
    for setback in setbacks:
        if play.game.sides[side].morale:
            _test(play, side, setback)


class SkipTest(ChainDieOrder):
    id = "skip-test"

    def __init__(self, setback: str) -> None:
        self.label = _("Skip the test: {setback:lower}", setback=setback)
        self.told = _("{setback}: a Chain of Command die skips the test.", setback=setback)


def _test(play: DmzPlay, id: str, setback: str) -> None:
    side, rules = play.game.sides[id], play.rules
    row, blow = rules.setbacks[setback], command.Blow(setback=setback, morale=side.morale)
    prompt = _("{setback}, a force morale test for {side}", setback=row.name)
    prompt = prompt.given(side=play.game.names[id])
    skipping = DmzMenu(play).of(side, SkipTest(row.name))
    if skip := play.instead_of_rolling(id, "test", prompt, "dmz.chain-dice", skipping.claims):
        skipping[skip].carry_out(play)
        return

    def entered(facts: Mapping[str, Any]) -> command.Spirit:
        reasons = play.reasons(id, about=play.game.names[id])
        return command.spirit_after(reasons, blow, facts["lost"], rules)

    by_roll = _("On 1 to 6 it costs {losses:, }.", losses=list(row.losses))
    form = Form([count("lost", _("Morale lost"), max(row.losses))], entered, ["lost"], by_roll)
    set_morale(play, id, play.rule(id, setback, prompt, command.force_morale, blow, form).morale)
