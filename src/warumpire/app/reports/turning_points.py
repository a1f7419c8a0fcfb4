"""The steps that swung a game most, and each in prose."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest

from warumpire.app.reports.account import Account, Episode, strength_of
from warumpire.engine import Card, Strength
from warumpire.messages import Words, _, _n, joined

FEWEST, MOST = 6, 10
LEAST_SWING = 0.06
"""Past the fewest, what a step must have done."""
A_SETBACK, AN_ATTACK = 0.015, 0.001
"""What a new alarming marker is worth, such as a pin, and an attack that did nothing."""
MOST_LINES = 5


def turning_points(account: Account) -> list[Episode]:
    """In the order of play. A short game may have fewer than the fewest."""
    swings = {e.step: swing(account, e) for e in account.episodes if not e.after.state.result}
    ranked = nlargest(MOST, filter(swings.__getitem__, swings), key=swings.__getitem__)
    kept = {*ranked[:FEWEST], *(step for step in ranked if swings[step] >= LEAST_SWING)}
    return [each for each in account.episodes if each.step in kept]


def swing(account: Account, episode: Episode) -> float:
    """How far the lead changed hands. An even exchange still counts for something."""
    one, other = (_gain(account, episode, side) for side in account.names)
    attacks = any(event.attack for event in episode.events)
    return abs(one - other) + (abs(one) + abs(other)) / 4 + AN_ATTACK * attacks


def _gain(account: Account, episode: Episode, side: str) -> float:
    """In shares: of its figures, of the number that is graphed, and of its mission."""
    _step, before, after, _events = episode
    fallen = after.strength(side).lost - before.strength(side).lost
    setbacks = sum(_setbacks(was, now) for was, now in _changed(episode) if now.side == side)
    gain = -fallen / max(account.now.strength(side).started, 1) - A_SETBACK * setbacks
    if account.ruleset.story:
        first = account.episodes[0].before.standing[side]
        gain += (after.standing[side] - before.standing[side]) / max(first, 1)
        gain += after.headway[side] - before.headway[side]
    return gain


def _changed(episode: Episode) -> Iterator[tuple[Card, Card]]:
    before = episode.before.cards
    units = (card for card in episode.after.cards.values() if card.strength)
    return ((before[card.id], card) for card in units if card.id in before)


def _setbacks(was: Card, now: Card) -> int:
    had = {marker.name: marker.of(was.holder) for marker in was.markers}
    return sum(m.alarm and m.of(now.holder) > had.get(m.name, 0) for m in now.markers)


def harmed(episode: Episode) -> set[str]:
    """The ids of the cards that came off worse."""
    return {
        now.id
        for was, now in _changed(episode)
        if strength_of([now]).lost > strength_of([was]).lost or _setbacks(was, now)
    }


def _deeds(account: Account, episode: Episode) -> list[Words]:
    """What was done. A roll's result takes the place of its order, unless losses will tell it."""
    story = account.ruleset.story
    noted, retold = (story.noted, story.retold) if story else ((), {})
    said = [each for each in episode.events if retold.get(each.rule) != ""]
    is_an_attack = harmed(episode) and any(each.kind == "action" for each in said)
    results = [each for each in said if each.kind == "result" and not is_an_attack]
    answered = {each.rule for each in results}
    told = (
        retold.get(each.rule, each.text)
        for each in said
        if each in results
        or (each.kind == "note" and each.rule in noted)
        or (each.kind == "action" and each.rule not in answered)
    )
    return list(dict.fromkeys(told))[:MOST_LINES]


def in_prose(account: Account, picked: Sequence[Episode]) -> Iterator[Words]:
    greatest = max(picked, key=partial(swing, account), default=None)
    for episode in picked:
        gains = {side: _gain(account, episode, side) for side in account.names}
        gainer = account.names[max(gains, key=gains.__getitem__)]
        was, now = (sum(at.strength(side).lost for side in gains) for at in episode[1:3])
        opening: Words = _("First blood goes to {side}.", side=gainer) if now > was == 0 else ""
        if episode is greatest and len(picked) > 1:
            opening = _("Nothing swung the game further than this, towards {side}.", side=gainer)
        yield joined([opening, *_deeds(account, episode), *_cost(account, episode)])


def _cost(account: Account, episode: Episode) -> Iterator[Words]:
    _step, before, after, _events = episode
    for side, name in account.names.items():
        earlier, fallen = before.units(side), []
        for unit, cards in after.units(side).items():
            now = strength_of(cards)
            if (lost := now.lost - strength_of(earlier.get(unit, ())).lost) > 0:
                fallen.append(_fallen(unit, lost, now))
        if fallen:
            yield _("The cost to {side} is {fallen}.", side=name, fallen=fallen)
        story, was, left = account.ruleset.story, before.standing[side], after.standing[side]
        if story and story.fell and left < was:
            yield story.fell(name, was, left)


def _fallen(unit: str, lost: int, now: Strength) -> Words:
    if now.started == 1:
        return unit
    if lost == now.started:
        return _("all {n} figures of {unit}", n=lost, unit=unit)
    if now.lost == now.started:
        return _n("the last figure of {unit}", "the last {n} figures of {unit}", lost, unit=unit)
    return _n("a figure of {unit}", "{n} figures of {unit}", lost, unit=unit)
