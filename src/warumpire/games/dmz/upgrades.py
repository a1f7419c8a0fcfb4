"""How games that an earlier release stored are brought up to date."""

from typing import Any

from warumpire.engine import Upgrade
from warumpire.games.dmz.settings import MEDIC
from warumpire.games.dmz.state import STRAY
from warumpire.games.dmz.troops import RESERVE

_UNSHAKEN = {"shock": 0, "pinned": False, "broken": False}
_UNSHAKEN |= {"caught": False, "caught_in": 0, "caught_for_own": False}
_MEDIC = _UNSHAKEN | {
    "support": MEDIC,
    "initiative": 1,
    "wounds": 0,
    "place": RESERVE,
    "stands": {},
    **dict.fromkeys(("squad", "team"), ""),
    **dict.fromkeys(("activated", "out", "moved", "treated"), False),
}


def _part_supplements_from_the_game(state: dict[str, Any]) -> None:
    for team in state["teams"].values():
        team["specialists"] = {"scout": True} if team.pop("scout") else {}
    state["supplements"]["pioneers"] = {"works": state.pop("works")}
    for id, side in state["sides"].items():
        side["listed"] = [{k: v for k, v in e.items() if v is not None} for e in side["listed"]]
        state["secrets"][id] = {
            "claymore": {"mines": {}},
            "booby-trap": {"springs_on": ""},
            "pioneers": {"given": side.pop("given_pioneers"), "levels": {}},
        }
    for id, squad in state["squads"].items():
        if level := squad.pop("pioneer"):
            state["secrets"][squad["side"]]["pioneers"]["levels"][id] = level
    for id, support in state["supports"].items():
        own = state["secrets"][support["side"]]
        mines = {"claymores": support.pop("claymores"), "aim": support.pop("aim")}
        if support["role"] in {"ambush", "entrenchment"}:
            own["claymore"]["mines"][id] = mines
        if order := support.pop("springs_on"):
            own["booby-trap"]["springs_on"] = order


def _give_medics_figures(state: dict[str, Any]) -> None:
    for id, support in list(state["supports"].items()):
        if support["role"] == MEDIC:
            kept = {key: support[key] for key in ("id", "side", "name", "hidden")}
            state["leaders"][id] = kept | _MEDIC
            del state["supports"][id]


def _add_new_fields(state: dict[str, Any]) -> None:
    for team in state["teams"].values():
        team |= {"aggressive": False, "parent": "", "caught_for_own": False}
    for leader in state["leaders"].values():
        leader |= _UNSHAKEN | {"support": ""}
    for side in state["sides"].values():
        side |= {"lets_pass": False, "caches": []}
    state |= {"smoke": [], "barrages": {}, "turns": 0, "toggled": [], "noted": []}
    for name in ("tokens", "done", "escaped", "searched", "civilians_hit", "wounded"):
        state[name] = {}
    if site := state.pop("shelled"):
        state["barrages"][STRAY] = {"site": site, "struck_in": state["phase"], "teams": []}


def _to_version_2(state: dict[str, Any]) -> None:
    _part_supplements_from_the_game(state)
    _add_new_fields(state)
    _give_medics_figures(state)


UPGRADES = (Upgrade(_to_version_2),)
