"""Where claymores come into a game."""

from collections.abc import Iterator, Mapping
from typing import Any

from warumpire.board.scene import Scene
from warumpire.engine import Card, Deed, Field, Marker, Sees, count
from warumpire.errors import UmpireError
from warumpire.games.dmz import hooks
from warumpire.games.dmz.ground import DmzPlay, Troops
from warumpire.games.dmz.screen.survey import bases_of
from warumpire.games.dmz.sequence.infantry import Entrench
from warumpire.games.dmz.sequence.supports import Shop
from warumpire.games.dmz.settings import DmzRules
from warumpire.games.dmz.state import DmzSide, DmzState, Support, Written
from warumpire.games.dmz.supplements.claymore import CLAYMORES, orders, screen
from warumpire.games.dmz.supplements.claymore.force import MINED, ROLE, Mined
from warumpire.games.dmz.supplements.claymore.settings import ClaymoreRules
from warumpire.games.dmz.supplements.claymore.state import Mines, minefield, mines_of
from warumpire.games.dmz.tables import FEW
from warumpire.lengths import cm
from warumpire.messages import Words, _, _n
from warumpire.numerals import as_number

_NO_HOST = {
    "ambush": _("Those claymores need ambush."),
    "entrenchment": _("Those claymores need an entrenchment."),
}


@CLAYMORES.modifies(hooks.SHOP_FIELDS)
def sold_only_as_upgrades(shop: Shop, fields: list[Field]) -> list[Field]:
    if not (row := shop.row_for(ROLE)):
        return fields
    rules, price = shop.rules.of(ClaymoreRules), as_number(row.cost)
    ambush = _("Claymores with Ambush ({price})", price=price)
    dug = _("Claymores in entrenchments ({price})", price=price)
    alone = {each.id for each in rules.supports.values() if each.role == ROLE}
    return [
        *(field for field in fields if field.name not in alone),
        count("mines-ambush", ambush, rules.ambush_claymores),
        count("mines-entrenchment", dug, rules.entrenched_claymores),
    ]


@CLAYMORES.modifies(hooks.BASKET)
def shared_out(shop: Shop, basket: list[Written], facts: Mapping[str, Any]) -> list[Written]:
    for role in MINED:
        hosts = [entry for entry in basket if shop.rules.supports[entry["option"]].role == role]
        for n in range(facts.get(f"mines-{role}", 0)):
            if not hosts:
                raise UmpireError(_NO_HOST[role])
            host = hosts[0 if role == "ambush" else n % len(hosts)]
            host["claymores"] = host.get("claymores", 0) + 1
    return basket


@CLAYMORES.on(hooks.DELIVERED)
def delivered(play: DmzPlay, side: DmzSide, entry: Mined, support: Support | None) -> None:
    if support and support.role in MINED:
        minefield(play.game, side.id).mines[support.id] = Mines(entry.claymores)


@CLAYMORES.forbids(hooks.FORBIDDEN)
def digging_in_without_saying_which(play: DmzPlay, deed: Deed) -> Words | None:
    return _("An entrenchment is either mined or not.") if type(deed.order) is Entrench else None


@CLAYMORES.offers(hooks.ARRIVAL_ORDERS)
def digging_in(play: DmzPlay) -> list[Entrench]:
    return [orders.EntrenchUnmined(), orders.EntrenchMined()]


@CLAYMORES.offers(hooks.LEADER_ORDERS)
def on_a_leaders_order(play: DmzPlay) -> Iterator[orders.OrderClaymore]:
    yield orders.OrderClaymore(play.rules.of(ClaymoreRules))


@CLAYMORES.offers(hooks.INTERRUPTS)
def as_an_interrupt(play: DmzPlay) -> Iterator[orders.InterruptWithClaymore]:
    yield orders.InterruptWithClaymore()


CLAYMORES.modifies(hooks.AMBUSH_PREVIEW)(orders.show_its_chances)
CLAYMORES.on(hooks.AMBUSH_LAID)(orders.open_the_ambush)


@CLAYMORES.offers(hooks.STANDOFFS)
def clear_of_the_safety_zone(
    rules: DmzRules, game: DmzState, target: Troops
) -> Iterator[hooks.Standoff]:
    yield hooks.Standoff(cm(1.8 * rules.of(ClaymoreRules).claymore_safety_zone.cm))


@CLAYMORES.offers(hooks.CARDS)
def cards(rules: DmzRules, game: DmzState, sees: Sees, host: Support | None) -> Iterator[Card]:
    if host and host.role in MINED and sees(host.side):
        mines, id = mines_of(game, host), f"{host.id}-mines"
        title = _("{support}: claymores", support=host.name)
        marker = Marker("claymores", _("Claymores"), FEW, _n("{n} claymore", "{n} claymores"))
        if mines.claymores or (host.role == "entrenchment" and host.used):
            standing = "" if mines.claymores else "gone"
            group = _("Support")
            card = Card(id, host.side, title, "", mines, [marker], group, standing)
            yield card._replace(secret=True, part_of=host.id)


@CLAYMORES.modifies(hooks.SCENE)
def arcs(rules: DmzRules, scene: Scene, game: DmzState, sees: Sees) -> Scene:
    fans = list(scene.fans)
    for trench in game.supports.values():
        if trench.site and sees(trench.side) and (mines := mines_of(game, trench)).claymores:
            holder = game.teams.get(trench.holder)
            own = bases_of([holder]) if holder and holder.side == trench.side else ()
            origin = own or (trench.site,)
            fans.append(screen.fan(rules.of(ClaymoreRules), origin, mines.aim, trench.side))
    return scene._replace(fans=tuple(fans))
