"""A game on screen, as one seat sees it."""

from collections.abc import Iterator
from itertools import chain, repeat

from warumpire.board.scene import DrawnToken, Fan, Model, Scene, Zone
from warumpire.board.scenery import Fieldwork
from warumpire.board.shapes import circle
from warumpire.engine import Sees
from warumpire.games.dmz import hooks, mission
from warumpire.games.dmz.arms import arms
from warumpire.games.dmz.screen import aiming, patrol
from warumpire.games.dmz.screen.survey import DmzSurvey, initials
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState
from warumpire.games.dmz.tables import Weapon
from warumpire.games.dmz.troops import TABLE, Element, Leader, Team, Vehicle
from warumpire.messages import Words, _, _p, joined, stock_text
from warumpire.scenario.survey import jump_off, objective_zones

HULLS = ("soft-skin", "carrier", "tank")
DRESS = {"free-world": "helmet", "nva": "sun-helmet", "vc": "straw-hat"}


def scene(game: DmzState, sees: Sees, rules: DmzRules) -> Scene | None:
    if not game.on_screen:
        return None
    survey = DmzSurvey(game, rules)
    dug = (
        Fieldwork(each.id, "entrenchment", each.name, circle(each.site.at, each.site.radius, 10))
        for each in game.supports.values()
        if each.site
    )
    markers = (model for side in game.sides.values() for model in _markers(survey, side))
    figures = (model for piece in game.pieces() for model in _figures(survey, piece))
    drawn = Scene(
        game.scenario,
        burning=tuple(game.burning),
        toggled=tuple(game.toggled),
        done=tuple(key.partition(":")[2] for key, is_done in game.done.items() if is_done),
        zones=(*objective_zones(game.mission), *_zones(game)),
        tokens=tuple(_tokens(game, sees, rules)),
        models=(*markers, *figures),
        built=(*survey.changes().built, *dug, *_clouds(game)),
        fans=tuple(_fans(game, rules)),
        unit="in",
    )
    return hooks.SCENE(rules, drawn, game, sees)


def _tokens(game: DmzState, sees: Sees, rules: DmzRules) -> Iterator[DrawnToken]:
    """A cache is shown to its owner, and to all once it is found."""
    own = {id for side in game.sides.values() if sees(side.id) for id in side.caches}
    for id, token in game.tokens.items():
        name: Words = mission.objectives_of(game, rules).name_of(id)
        is_done, is_searched = any(game.has_done(s, id) for s in game.sides), game.searched.get(id)
        if id in own or (is_searched and is_done):
            name = _("{site}: cache", site=name)
        if not (token.bearer or game.civilians_hit.get(id)):
            yield DrawnToken(id, name, token.at, is_done or bool(is_searched))


def _clouds(game: DmzState) -> Iterator[Fieldwork]:
    for n, cloud in enumerate(game.smoke, 1):
        if site := cloud.site:
            kind, name = (
                ("smoke", stock_text("Smoke"))
                if cloud.thick
                else ("haze", stock_text("Thin smoke"))
            )
            yield Fieldwork(f"smoke-{n}", kind, name, circle(site.at, site.radius, 9))
    for caller, barrage in game.barrages.items():
        if barrage.site:
            yield Fieldwork(
                f"barrage-{caller}", "barrage", stock_text("Barrage"), barrage.site.corners
            )


def _zones(game: DmzState) -> Iterator[Zone]:
    for barrage in game.barrages.values():
        if barrage.site:
            yield Zone(_("Barrage"), barrage.site.corners)
    beaten = ((t.beaten, t.side) for t in game.teams.values() if t.covering and t.place == TABLE)
    for ground, side in dict.fromkeys(beaten):
        if ground:
            yield Zone(_("Covering fire"), circle(ground.at, ground.radius, 24), side)


def _fans(game: DmzState, rules: DmzRules) -> Iterator[Fan]:
    for team in game.teams.values():
        if team.overwatch and team.stands:
            yield aiming.overwatch_fan(rules, team, team.watches)


def _markers(survey: DmzSurvey, side: DmzSide) -> Iterator[Model]:
    for site in side.sites:
        model = jump_off(site.id, side.id, site.id.rpartition("-")[2], site.base.at)
        yield model._replace(
            marks=("held",) * site.held, tally=_p("jump-off point", "taken") if site.held else ""
        )
    locks = patrol.locked(survey, side)
    for n, (stand, is_locked) in enumerate(zip(side.patrol, locks, strict=True)):
        id, name = patrol.marker_id(side.id, n), _("Patrol marker {n}", n=n + 1)
        model = Model(id, id, side.id, stand.base, name, "patrol", str(n + 1), trail=stand.trail)
        yield model._replace(tally=_("locked")) if is_locked else model


def _emblems(piece: Element, rules: DmzRules) -> list[str]:
    """For its first figures. The rest are riflemen."""
    if isinstance(piece, Vehicle):
        kind = rules.vehicles[piece.model].kind
        return [kind if kind in HULLS else "carrier"]
    if not isinstance(piece, Team):
        return ["medic" if isinstance(piece, Leader) and piece.is_medic else "leader"]
    served = arms(piece, rules)[0]
    found = (_emblem(rules.weapons[id]) for id, number in served.items() for _man in range(number))
    return [each for each in found if each != "rifle"]


def _emblem(weapon: Weapon) -> str:
    if weapon.mortar or weapon.crew > 1:
        return "mortar" if weapon.mortar else "machine-gun"
    if weapon.piercing or weapon.hits_on:
        return "rocket" if weapon.piercing else "sniper"
    if weapon.cover == "ignored":
        return "flamethrower" if weapon.doubles_shock else "grenade-launcher"
    return "rifle"


def _tally(piece: Element) -> Words:
    assert isinstance(piece, Team | Leader | Vehicle)
    words: list[Words] = [f"✱{piece.shock}"] * bool(piece.shock and piece.place == TABLE)
    if not isinstance(piece, Vehicle):
        states = {
            _p("leader", "out"): isinstance(piece, Leader) and piece.out,
            _("broken"): piece.broken,
            _("pinned"): piece.pinned or piece.caught,
            _("tactical"): isinstance(piece, Team) and piece.tactical,
        }
        words += [state for state, holds in states.items() if holds][:1]
    return joined(words)


def _figures(survey: DmzSurvey, piece: Element) -> Iterator[Model]:
    if not piece.stands:
        return
    game, emblems = survey.game, chain(_emblems(piece, survey.rules), repeat("rifle"))
    squad = piece.squad if isinstance(piece, Team) and not piece.apart else ""
    specialists = {f"{piece.id}-{man.id}": man for man in hooks.SPECIALISTS(survey.rules)}
    bearers = {token.figure for token in game.tokens.values()}
    badge = initials(piece) if isinstance(piece, Team) else ""
    dress = DRESS[survey.rules.platoons[game.sides[piece.side].platoon].side]
    for model in survey.models(
        piece,
        tally=_tally(piece),
        active=piece.id == game.leading and game.initiative > 0,
        used=piece.activated and piece.id != game.leading,
        leader=isinstance(piece, Leader) and not piece.is_medic,
        wrecked=isinstance(piece, Vehicle) and piece.place != TABLE,
    ):
        marks = model.marks + ("carrying",) * (model.id in bearers)
        if man := specialists.get(model.id):
            label = _("{man}, with {unit}", man=man.name, unit=piece.name)
            model = model._replace(label=label, emblem=man.emblem)
        else:
            model = model._replace(emblem=next(emblems))
        yield model._replace(group=squad, marks=marks, badge=badge, dress=dress)
