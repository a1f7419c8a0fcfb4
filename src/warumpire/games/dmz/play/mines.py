"""Claymores and the booby trap, in play."""

from collections.abc import Iterator, Mapping
from typing import Any

from warumpire.engine import Form, switch
from warumpire.games.dmz import booby_trap, claymore
from warumpire.games.dmz.play import tape
from warumpire.games.dmz.play.harm import harm_form, pin_for_now, suffer
from warumpire.games.dmz.play.state import DmzUmpire, Game, Support, Unit, Vehicle
from warumpire.games.dmz.play.wrecks import damage_form, take_damage
from warumpire.words import counted

RULE = "dmz.claymore-trigger"


def armed_trenches(game: Game, side: str) -> Iterator[Support]:
    """Entrenchments with a claymore left, and a team there that can fire it."""
    for trench in game.supports.values():
        holder = game.teams.get(trench.holder)
        if holder and holder.side == trench.side == side and trench.claymores and not holder.broken:
            yield trench


def from_trench(umpire: DmzUmpire, game: Game, trench: Support, trigger: claymore.Trigger) -> None:
    umpire.reveal()
    umpire.act(RULE, f"A claymore is fired from {trench.name}.", trench.side)
    claymore.claymore_trigger(umpire.reasons(trench.side), trigger, umpire.rules)
    units = {unit.id: unit for unit in game.infantry(game.enemy(trench.side))}
    names = {id: unit.name for id, unit in units.items()}
    target = units[umpire.choose(trench.side, trench.id, "Who is in its arc?", names, RULE)]
    if caught := detonate(umpire, game, trench, target):
        pin_for_now(umpire, game, caught)


def detonate(umpire: DmzUmpire, game: Game, mine: Support, target: Unit) -> Unit | None:
    """Gives those who are to be pinned, which waits until the whole attack is over."""
    prompt = f"A claymore goes off at {target.name}"
    mine.claymores -= 1
    umpire.say(RULE, f"{counted(mine.claymores, 'claymore')} left.", mine.side, secret=True)
    squad = target.teams[0].squad if target.teams else ""
    teamless = (
        bool(squad) and len(umpire.rules.platoons[game.sides[target.side].platoon].teams) == 1
    )
    in_arc = [target]

    def situation() -> claymore.Claymore:
        distance, cover, in_arc[0] = tape.blast(umpire, mine.side, prompt, target)
        teams = max(len(in_arc[0].teams), 1)
        return claymore.Claymore(range=distance, cover=cover, teams=teams, teamless=teamless)

    fields = (*harm_form().fields, switch("pinned", "Temporarily pinned", True))
    form = Form.of(claymore.Blast, *fields, detail="Give the shock after doubling.")
    blast = umpire.rule(mine.side, mine.id, prompt, claymore.claymore, situation, form)
    suffer(umpire, game, in_arc[0], blast.kills, blast.shock)
    return in_arc[0] if blast.pinned else None


def spring_trap(umpire: DmzUmpire, game: Game, trap: Support, target: Unit | Vehicle) -> None:
    rule, side, rules = "dmz.booby-trap-trigger", trap.side, umpire.rules
    trap.used, trap.hidden = True, False
    umpire.reveal()
    umpire.act(rule, f"A booby trap is sprung on {target.name}!", side)
    kind = "vehicle" if isinstance(target, Vehicle) else "squad"
    booby_trap.booby_trap_trigger(umpire.reasons(side), booby_trap.Chance(target=kind), rules)
    prompt, roles = f"A booby trap on {target.name}", {"target": target.side}
    if isinstance(target, Vehicle):
        row = rules.vehicles[target.model]
        vehicle = booby_trap.VehicleVictim(armour=row.armour, vehicle=row.kind)
        damage = damage_form(target, rules, lambda *harm: booby_trap.SprungOnVehicle(False, *harm))
        ruling = booby_trap.booby_trap_vehicle
        struck = umpire.rule(side, trap.id, prompt, ruling, vehicle, damage, roles=roles)
        take_damage(umpire, game, target, struck.damage)
        return

    def agreed(facts: Mapping[str, Any]) -> booby_trap.Sprung:
        kills, shock = (0, 0) if facts["found"] else (facts["kills"], facts["shock"])
        return booby_trap.Sprung(facts["found"], kills, shock, pinned=not facts["found"])

    form = Form([*harm_form().fields, switch("found", "It is found")], agreed, ["kills", "shock"])
    victim = booby_trap.Victim(scout=game.has_scout(target))
    sprung = umpire.rule(side, trap.id, prompt, booby_trap.booby_trap, victim, form, roles=roles)
    suffer(umpire, game, target, sprung.kills, sprung.shock)
    if sprung.pinned:
        pin_for_now(umpire, game, target)
