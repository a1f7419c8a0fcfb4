"""A stored game as a person would read it. Each frozen sample has this beside it, as text."""

import gzip
import json

from warumpire.engine.match import views


def whole_log(club, id, seat="umpire"):
    log, before = [], 2**62
    while page := views.log_page(club.games.log_before(id, seat, before), seat):
        log, before = page + log, page[0]["id"]
    return log


def story(club, id):
    """Its parts by their headings, each as lines."""
    view = club.view(id, "umpire", suggest=False)
    result = view["result"]
    left = [line for side in view["sides"] for line in _left_by(club.view(id, side, suggest=False))]
    return {
        "Game": [view["title"]],
        "Result": [f"{result['winner'] or 'A draw'}: {result['why']}"] if result else [],
        "Waiting for": [f"{asked['side']}: {asked['kind']}" for asked in view["questions"]],
        "Books": [f"{card['id']}: {_set(card)}" for card in view["cards"] if _set(card)],
        **({"Left in advance": left} if left else {}),
        "Log": [_line(entry) for entry in whole_log(club, id)],
    }


def campaign_story(campaign):
    """Format 1 kept no leaders, so one is told of only once something has happened to him."""
    roster = [
        f"{unit.name}: {unit.figures} of {unit.full}"
        + "".join(f", {n}" for n in unit.skills.values())
        + f", {unit.wounded} wounded" * bool(unit.wounded)
        + f", {unit.experience} experience" * bool(unit.experience)
        for force in campaign.forces
        for unit in force.units
        if not unit.leads or unit.experience
    ]
    return {"Campaign": [campaign.name], "Roster": roster, "Log": [*map(str, campaign.log)]}


def _left_by(view):
    post = view["post"] or {}
    for unit in post.get("units", ()):
        yield from (
            f"{unit['id']}: {each['order']} {each['to'] or ''}".strip() for each in unit["queued"]
        )
    yield from post.get("handed_back", ())
    kept = (each for each in post.get("reactions", ()) if each["choice"] != "ask")
    yield from (f"{view['seat']}, {each['id']}: {each['choice']}" for each in kept)


def _set(card):
    return ", ".join(f"{name} {value}" for name, value in card["markers"].items() if value)


def _line(entry):
    marks = [f"{list(entry['faces'])}"] * bool(entry["faces"])
    marks += [f"({mark})" for mark in ("secret", "struck") if entry[mark]]
    return " ".join([*marks, entry["text"]])


def written(parts):
    return "\n".join(f"# {name}\n" + "".join(f"{n}\n" for n in parts[name]) for name in parts)


def expected(sample):
    text = "\n" + sample.with_suffix(".txt").read_text(encoding="utf-8")
    parts = (part.splitlines() for part in text.split("\n# ")[1:])
    return {heading: lines for heading, *lines in parts}


def document(exported):
    return json.loads(gzip.decompress(exported))
