"""Ways to spoil a good file: by its bytes, or by its structure so as to get past the parser."""

import copy
import csv
import io
import json
import re
import tomllib
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import tomli_w

NUMBERS = [0, 1, -1, 2, 7, 50, 51, 400, 999, 1000, 10**6, 2**63, 0.001, 0.5, 1e-300, 1e300]
WORDS = [
    *("", " ", "none", "yes", "0", "-0", "1/0", "1e999", "nan", "١٢", "²", "½", "9" * 5000, "0cm"),
    *("10m", "1mm", "d0", "10d100", "1, 2", "1; 2; 3", ";", "[]", "a.b", "İ", "ß", "僧兵", "\0"),
    *("\n", "\u2028", "{x}", "%s", "=1+1", "<script>", '"', "\\", "a" * 130, "general", "umpire"),
]
SHAPES = [True, False, [], {}, [[]], [{}], [0, 0], [[0, 0], [0, 0]], [1] * 70, {"a": {"b": 1}}]
AWKWARD = [*NUMBERS, float("inf"), float("nan"), *WORDS, *SHAPES]
MARKS = [
    *'*_~"()[]:,=@|\t\n',
    "\n  ",
    "\n- ",
    "[b]",
    "[*]",
    " 3x ",
    " pts",
    " each",
    "&#1;",
    "Total",
]
SNIPPETS = [b"\0", b"\xff", b"\r", b"\n", b'"', b"'''", b"[[", b"]]", b"{", b"=", b",", b";", b"#"]
SNIPPETS += [b"\xef\xbb\xbf", b"\xff\xfe", "“".encode(), b"sep=", b"1979-05-27", b"07:32:00"]
ENCODINGS = ["utf-16", "utf-16-be", "utf-32", "cp1252", "cp932", "utf-7"]

Place = tuple[Any, Any]
"""A list or a mapping, and an index or a key in it."""
Donors = dict[Any, list[Any]]
"""By key, the parts of good files that have it. They lend values that mean something there."""


def places(tree: Any) -> Iterator[Place]:
    keys = tree if isinstance(tree, dict) else range(len(tree)) if isinstance(tree, list) else ()
    for key in keys:
        yield tree, key
        yield from places(tree[key])


def donors_in(trees: Iterable[Any]) -> Donors:
    donors = defaultdict(list)
    for tree in trees:
        for holder, key in places(tree):
            donors[key].append(holder)
    return dict(donors)


def spoil_tree(tree: Any, donors: Donors, random: Random) -> None:
    for _ in range(random.choice([1, 1, 1, 1, 2, 4])):
        if not (found := list(places(tree))):
            return
        holder, key = random.choice(found)
        alike = random.choice(donors.get(key, [holder]))
        numbers = [(each, at) for each, at in found if type(each[at]) in {int, float}]
        match random.randrange(10):
            case 0:
                del holder[key]
            case 1 if isinstance(holder, list):
                holder += [copy.deepcopy(holder[key]) for _ in range(random.choice([1, 2, 40]))]
            case 1 | 2 if isinstance(holder, dict):
                name = random.choice(list(alike))
                holder[name] = copy.deepcopy(alike[name])
            case 3 | 4 | 5 if numbers:
                holder, key = random.choice(numbers)
                holder[key] = random.choice([*NUMBERS, holder[key] * 10, holder[key] + 1])
            case 6:
                holder[key] = copy.deepcopy(alike[key])
            case 7:
                other = random.choice(list(donors))
                holder[key] = copy.deepcopy(random.choice(donors[other])[other])
            case _:
                holder[key] = copy.deepcopy(random.choice(AWKWARD))


def spoil_bytes(content: bytes, random: Random) -> bytes:
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.choice([0, *[random.randrange(len(content) + 1)] * 9])
        before, after = content[:at], content[at:]
        match random.randrange(7):
            case 0:
                content = before + random.randbytes(1) + after[1:]
            case 1:
                content = before + after[random.choice([1, 10, len(after)]) :]
            case 2:
                content = before + after[: random.randint(1, 40)] * random.choice([1, 3000]) + after
            case 3:
                content = content.decode(errors="replace").encode(
                    random.choice(ENCODINGS), "replace"
                )
            case _:
                content = before + random.choice(SNIPPETS) * random.choice([1, 1, 2, 9000]) + after
    return content


def spoil_toml(content: bytes, donors: Donors, random: Random) -> bytes:
    if random.random() < 0.2:
        return spoil_bytes(content, random)
    spoil_tree(tree := tomllib.loads(content.decode()), donors, random)
    return tomli_w.dumps(tree).encode()


def spoil_csv(content: bytes, donors: Donors, random: Random) -> bytes:
    if random.random() < 0.3:
        return spoil_bytes(content, random)
    spoil_tree(rows := list(csv.reader(io.StringIO(content.decode()))), donors, random)
    writer = csv.writer(text := io.StringIO(), delimiter=random.choice(",;\t"))
    writer.writerows(row if isinstance(row, list) else [row] for row in rows)
    return text.getvalue().encode()


def spoil_post(content: bytes, donors: Donors, random: Random) -> bytes:
    if random.random() < 0.3:
        return spoil_bytes(content, random)
    parts = re.split(r"(\W)", content.decode())
    for _ in range(random.choice([1, 2, 5])):
        new = str(random.choice(random.choice([MARKS, parts, NUMBERS, WORDS])))
        at = random.randrange(len(parts))
        parts[at : at + random.randrange(3)] = [new * random.choice([1] * 9 + [2, 700])]
    return "".join(parts).encode(errors="replace")


def spoil_workbook(content: bytes, donors: Donors, random: Random) -> bytes:
    if random.random() < 0.15:
        return spoil_bytes(content, random)
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = {name: package.read(name) for name in package.namelist()}
    name = random.choice([*parts, *[name for name in parts if "sheet" in name.lower()] * 8])
    values = list(re.finditer(rb'(?<==")[^"]*|(?<=>)[^<]+', parts[name]))
    if values and random.random() < 0.8:
        start, end = random.choice(values).span()
        new = random.choice([*NUMBERS, *WORDS, "XFD1048576", "A0", "A1:A9", *"bdens"])
        parts[name] = parts[name][:start] + str(new).encode() + parts[name][end:]
    else:
        parts[name] = spoil_bytes(parts[name], random)
    with zipfile.ZipFile(spoilt := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        for name, part in parts.items():
            package.writestr(zipfile.ZipInfo(name), part, zipfile.ZIP_DEFLATED)
    return spoilt.getvalue()


def spoil_game(content: bytes, donors: Donors, random: Random) -> bytes:
    """Mostly in the open step, which is the part that is run."""
    if random.random() < 0.1:
        return spoil_bytes(content, random)
    game = json.loads(content)
    step = game["steps"][-1]
    if random.random() < 0.5:
        step = random.choice([step, step, random.choice(game["steps"])])
        if "changes" in step:
            spoil_tree(step["changes"], donors_in([game["steps"][0]["changes"]]), random)
        else:
            state = json.loads(step["snapshot"])
            spoil_tree(state, donors_in([json.loads(step["snapshot"])]), random)
            step["snapshot"] = json.dumps(state)
    else:
        part = random.choice(
            [
                game,
                game["setup"],
                game["books"],
                game.get("rules", game),
                game["log"][-3:],
                step,
                step,
            ]
        )
        spoil_tree(part, donors, random)
    return json.dumps(game).encode()
