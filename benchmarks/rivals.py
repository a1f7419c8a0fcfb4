"""The benchmark's problems, as a user of icepool or of dyce would write them.

Each gives {outcome: Fraction}, with the same outcomes as the ruling that it stands beside.
"""

from fractions import Fraction

import dyce
import icepool

WOUNDS, HONOUR = 2, 3  # of a warrior
IN_CONTACT = 4


def melee_result(attack, defence):
    """The winner, each side's losses, and whether the loser must test, given (hits, wounds)."""
    (a_hits, a_wounds), (d_hits, d_wounds) = attack, defence
    lead = (a_wounds - d_wounds) or (a_hits - d_hits)
    a_removed = min(d_wounds // WOUNDS, IN_CONTACT)
    d_removed = min(a_wounds // WOUNDS, IN_CONTACT)
    winner = "attacker" if lead > 0 else "defender" if lead < 0 else "draw"
    tests = lead != 0 and 0 < (d_removed if lead > 0 else a_removed) < IN_CONTACT
    return winner, a_removed, d_removed, tests


def _of_icepool(die):
    return {
        tuple(outcome) if isinstance(outcome, icepool.Vector) else outcome: die.probability(outcome)
        for outcome in die
    }


def icepool_claymore(dice):
    d6, vector = icepool.d6, icepool.Vector
    effect = d6.map(lambda face: vector((int(face >= 5), 2 * int(3 <= face <= 4))))
    return _of_icepool(dice @ (d6 >= 4).if_else(effect, vector((0, 0))))


def icepool_melee(dice):
    d6, vector = icepool.d6, icepool.Vector
    side = dice @ (d6 >= 4).if_else(
        (d6 >= 4).if_else(vector((1, 1)), vector((1, 0))), vector((0, 0))
    )
    fought = icepool.map(melee_result, side, side, star=False)
    return _of_icepool(
        fought.map(
            lambda *result: icepool.tupleize(*result[:3], d6 > HONOUR if result[3] else False),
            star=True,
        )
    )


def icepool_burn_down(structure):
    return _of_icepool(icepool.d6.time_to_sum(structure))


def _of_dyce(histogram, decode):
    return {decode(outcome): Fraction(n, histogram.total) for outcome, n in histogram.items() if n}


# dyce adds numbers, not vectors, so a pair is packed into one: 1000 * first + second.
PACK = 1000


def dyce_claymore(dice):
    one = dyce.H({0: 4, 2: 1, PACK: 1})
    return _of_dyce(dice @ one, lambda packed: divmod(packed, PACK))


def dyce_melee(dice):
    side = dice @ dyce.H({0: 2, PACK: 1, PACK + 1: 1})
    fought = dyce.expand(
        lambda a, d: melee_result(divmod(a.outcome, PACK), divmod(d.outcome, PACK)),
        side,
        side,
        min_path_probability=Fraction(0),
    )

    def honour(result):
        *rest, tests = result.outcome
        return (
            dyce.H({(*rest, False): HONOUR, (*rest, True): 6 - HONOUR}) if tests else (*rest, False)
        )

    return _of_dyce(
        dyce.expand(honour, fought, min_path_probability=Fraction(0)), lambda outcome: outcome
    )


def dyce_burn_down(structure):
    d6, total = dyce.H(6), dyce.H({0: 1})
    chances, before = {}, Fraction()
    for phase in range(1, structure + 1):
        total += d6
        down = Fraction(total.ge(structure).get(True, 0), total.total)
        if down > before:
            chances[phase], before = down - before, down
    return chances
