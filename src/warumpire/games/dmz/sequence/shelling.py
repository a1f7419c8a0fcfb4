"""A barrage, called in or stray."""

from warumpire.games.dmz.ground import DmzPlay
from warumpire.games.dmz.rules import barrage
from warumpire.games.dmz.sequence import civilians
from warumpire.games.dmz.sequence.firing import quality_of
from warumpire.games.dmz.sequence.harm import harm_form, pin_for_now, take_harm
from warumpire.games.dmz.sequence.wrecks import die_form, take_damage
from warumpire.games.dmz.state import STRAY, Barrage
from warumpire.games.dmz.table import to_roll
from warumpire.games.dmz.troops import DmzUnit, Leader, Vehicle
from warumpire.messages import Words, _

RULE = "dmz.fire-support"


def shell(play: DmzPlay, side: str, caller: Leader | None = None) -> None:
    """With no caller, it is a stray one."""
    ground = play.ground
    aim = ground.aim_barrage(caller)
    fall = play.rule(side, "aim", _("The barrage falls"), barrage.aim, ())
    falling = Barrage(ground.barrage_site(side, aim, fall.inches if fall else 0))
    play.game.barrages[side if caller else STRAY] = falling
    strike(play, side, falling)


def strike(play: DmzPlay, side: str, falling: Barrage) -> None:
    falling.struck_in, falling.teams = play.game.phase, []
    for target in play.ground.beneath(side, falling):
        if isinstance(target, DmzUnit):
            falling.teams += [team.id for team in target.teams]
            _on_infantry(play, side, target)
        else:
            kind = play.rules.vehicles[target.model].kind
            form = die_form(play.rules.vehicle_damage[kind].barrage)
            hit = play.rule(side, target.id, _prompt(target), barrage.on_vehicle, kind, form)
            take_damage(play, target, hit.damage)
    civilians.shell(play, side, falling)


def stay_or_lift(play: DmzPlay) -> None:
    """As a phase ends. One that stays keeps those beneath it pinned."""
    game = play.game
    for caller, falling in list(game.barrages.items()):
        is_idle = caller == game.active and falling.struck_in != game.phase
        if is_idle or game.turn_ends or caller == STRAY:
            del game.barrages[caller]
            play.say(RULE, _("The barrage lifts."))
            continue
        for team in play.ground.still_beneath(falling):
            if not team.caught:
                pin_for_now(play, game.unit(team))
            team.caught_in = game.phase


def _prompt(target: DmzUnit | Vehicle) -> Words:
    return _("The barrage strikes {target}", target=target.name)


def _on_infantry(play: DmzPlay, side: str, unit: DmzUnit) -> None:
    quality = quality_of(play.game, unit, play.rules)

    def situation() -> barrage.Shelled:
        return barrage.Shelled(quality, tuple(play.ground.cover_from_above(side, unit)))

    form = harm_form(teams=unit.teams, to_roll=lambda: to_roll.shelling(quality, play.rules))
    harm = play.rule(side, unit.id, _prompt(unit), barrage.on_infantry, situation, form)
    take_harm(play, unit, *harm)
    pin_for_now(play, unit)
