"""Build the edition that needs no server, as a folder of static files. It takes uv and Node.

Pyodide is the one in package-lock.json, and the wheels are those in uv.lock.
"""

import argparse
import gzip
import io
import json
import pickle
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

import jinja2
import typst
from babel import Locale, localedata

from warumpire.languages import ENGLISH
from warumpire.messages import _
from warumpire.plugins.catalogues import (
    GATHERED,
    catalogue_path,
    gathered,
    language,
    language_codes,
)
from warumpire.translating.in_code import in_file

ROOT = Path(__file__).parents[1]
SOURCE, PYODIDE = ROOT / "src" / "warumpire", ROOT / "node_modules" / "pyodide"
SHELL = SOURCE / "standalone" / "site"

SERVER_ONLY = (
    "apprise",
    "filelock",
    "ifaddr",
    "limits",
    "pillow",
    "platformdirs",
    "rich",
    "uvicorn",
)
LATER = {
    "soon": ("chardet", "defusedxml", "et-xmlfile", "openpyxl"),
    "on-use": (
        "fontpkg",
        "fontpkg-source-sans-3",
        "fonttools",
        "noto-cjk-sans-jp-regular",
        "typst",
    ),
}
"""By when a phone fetches them: just after its first start, or for its first PDF."""
UNUSED_OF_PYTHON = (
    *("_pydatetime.py", "_pyio.py", "_pyrepl", "doctest.py", "imaplib.py", "mailbox.py"),
    *("multiprocessing", "optparse.py", "pdb.py", "pickletools.py", "pydoc.py", "smtplib.py"),
    *("unittest", "wsgiref", "xmlrpc"),
)
UNUSED_OF_WHEELS = ("babel/messages", "bin", "pydantic/mypy.py", "pydantic/v1", "**/*.pyi")
USED_OF_BABEL = ("languages", "list_patterns", "parent_exceptions", "scripts", "territories")
"""Enough to write lists and to name a language. Code that asks Babel for more must add it here."""
NEVER_RUN = (
    *("__pycache__", "__main__.py", "cli", "conformance.py", "public.py", "site", "translating"),
    *("*.d.ts", "*.po"),
)

ICON_SIZES = (180, 192, 512)
FIRST_SCREEN = ("static/base.css", "static/controls.css", "static/icon.svg")
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def run(*command: object, given: str | None = None) -> str:
    program, *rest = map(str, command)
    if not (found := shutil.which(program)):
        sys.exit(f"Building the site needs {program}, which is not installed.")
    options = {"cwd": ROOT, "input": given, "stdout": subprocess.PIPE, "text": True}
    return subprocess.run([found, *rest], check=True, **options).stdout


def pyodide_info() -> dict[str, str]:
    wanted = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]["pyodide"]
    about = PYODIDE / "package.json"
    if not about.exists() or json.loads(about.read_bytes())["version"] != wanted:
        run("npm", "ci", "--silent", "--no-audit", "--no-fund", "--ignore-scripts")
    return json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]


def locked() -> dict[str, str]:
    """By its name, each package's requirement, with its hashes."""
    pruned = (f"--prune={name}" for name in SERVER_ONLY)
    text = run("uv", "export", "--frozen", "--no-dev", "--no-emit-project", *pruned)
    return {found[1]: found[0] for found in re.finditer(r"(?m)^([\w.-]+)==(?:.*\\\n)*.*\n", text)}


def install(requirements: list[str], folder: Path, platform: dict[str, str] | None) -> None:
    command = ["uv", "pip", "install", "--quiet", "--no-config", "--link-mode=copy", "--no-deps"]
    command += ["--require-hashes", "--only-binary=:all:", f"--target={folder}", "-r", "-"]
    if platform:
        command += [f"--python-version={platform['python']}"]
        command += [f"--python-platform=wasm32-pyemscripten_{platform['abi_version']}"]
    run(*command, given="".join(requirements))
    remove(folder, *UNUSED_OF_WHEELS)


def remove(folder: Path, *patterns: str) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def install_app(wheels: dict[str, str], folder: Path, platform: dict[str, str]) -> None:
    # MarkupSafe has no wheel for Pyodide, and does without its compiled part.
    install([wheels["markupsafe"]], folder, None)
    remove(folder, "markupsafe/_speedups*")
    at_once = set(wheels).difference(["markupsafe"], *LATER.values())
    install([wheels[name] for name in at_once], folder, platform)
    shutil.copytree(SOURCE, folder / "warumpire", ignore=shutil.ignore_patterns(*NEVER_RUN))
    ours = distribution("warumpire")
    (about := folder / f"warumpire-{ours.version}.dist-info").mkdir()
    for name in ("METADATA", "entry_points.txt"):
        (about / name).write_text(ours.read_text(name) or "", encoding="utf-8")
    for code in set(language_codes()) - {ENGLISH.code}:
        ready = catalogue_path(folder / "warumpire", code).with_suffix(GATHERED)
        ready.write_text(json.dumps(gathered(code), ensure_ascii=False), encoding="utf-8")
    locales = [Locale.parse(language(code).locale) for code in language_codes()]
    trim_babel(folder / "babel", locales)
    trim_stemmers(folder / "snowballstemmer", locales)


def trim_babel(folder: Path, locales: list[Locale]) -> None:
    """A locale needs those that it inherits from, which Babel loads along with it."""
    localedata.clear_caches()
    for locale in locales:
        localedata.load(str(locale))
    needed = {"global", *localedata._cache}
    for path in list(folder.rglob("*.dat")):
        if path.stem in needed:
            data = pickle.loads(path.read_bytes())
            kept = {key: data[key] for key in data if key in USED_OF_BABEL}
            if likely := data.get("likely_subtags"):
                kept["likely_subtags"] = {each.language: likely[each.language] for each in locales}
            path.write_bytes(pickle.dumps(kept))
        else:
            path.unlink()


def trim_stemmers(folder: Path, locales: list[Locale]) -> None:
    """The package imports them all, so the lines that name the others go too."""
    wanted = " ".join(locale.get_language_name("en") for locale in locales).lower().split()
    index = (folder / "__init__.py").read_text(encoding="utf-8")
    for path in list(folder.glob("*_stemmer.py")):
        if (name := path.stem.removesuffix("_stemmer")) not in wanted:
            index = re.sub(rf"(?m)^ +(from \.{path.stem} |'{name}': ).*\n", "", index)
            path.unlink()
    (folder / "__init__.py").write_text(index, encoding="utf-8")


def shell_page() -> bytes:
    """It brings its scripts' words in every language, as it speaks before Python runs."""
    texts = sorted({each for path in SHELL.glob("*.js") for each in in_file(path)})
    languages = [language(code) for code in language_codes()]
    words = {
        each.tag: {
            text.id: forms[0]
            for text in texts
            if (forms := each.translations.get((text.context, text.id)))
        }
        for each in languages
    }
    page = jinja2.Template((SHELL / "index.html").read_text(encoding="utf-8"), autoescape=True)
    return page.render(_=_, languages=languages, words=words).encode()


def tar_of(folder: Path, python: str) -> bytes:
    """The same files give the same bytes, so that an update need not fetch them again."""
    archive, home = io.BytesIO(), f"lib/python{python.rpartition('.')[0]}/site-packages"
    with tarfile.open(fileobj=archive, mode="w", format=tarfile.USTAR_FORMAT) as tar:
        for path in sorted(folder.rglob("*")):
            entry = tarfile.TarInfo(f"{home}/{path.relative_to(folder).as_posix()}")
            if path.is_file() and path.name != "RECORD":
                entry.size = path.stat().st_size
                tar.addfile(entry, io.BytesIO(path.read_bytes()))
            elif path.is_dir() and path.name != "__pycache__":
                entry.type = tarfile.DIRTYPE
                tar.addfile(entry)
    return archive.getvalue()


def zip_of(folder: Path) -> bytes:
    """Uncompressed, as it is read at every start."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            zipped.writestr(zipfile.ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return archive.getvalue()


def python_files(wheels: dict[str, str], platform: dict[str, str]) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        packages, library = Path(scratch, "packages"), Path(scratch, "library")
        install_app(wheels, packages, platform)
        shutil.unpack_archive(PYODIDE / "python_stdlib.zip", library)
        remove(library, *UNUSED_OF_PYTHON)
        run("node", ROOT / "scripts" / "compile_site.mjs", packages, library)
        remove(packages, "warumpire/web/static/*.js")  # the service worker serves them
        runtime = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
        return {f"pyodide/{name}": (PYODIDE / name).read_bytes() for name in runtime} | {
            "pyodide/pyodide-lock.json": json.dumps({"info": platform, "packages": {}}).encode(),
            "pyodide/python_stdlib.zip": zip_of(library),
            "packages.tar": tar_of(packages, platform["python"]),
        }


def icon(size: int) -> bytes:
    """With a margin of its own colour, as a phone crops it to any shape."""
    drawing = SOURCE / "web" / "static" / "icon.svg"
    colour = re.findall(r'fill="(#\w+)"', drawing.read_text(encoding="utf-8"))[0]
    page = f'#set page(width: 1in, height: 1in, margin: 12%, fill: rgb("{colour}"))\n'
    source = f'{page}#image("{drawing.name}", width: 100%)'.encode()
    return typst.compile(source, root=drawing.parent, format="png", ppi=size)


def published(out: Path, name: str, content: bytes) -> dict[str, object]:
    digest, packed = sha256(content).hexdigest()[:32], gzip.compress(content, 6, mtime=0)
    (out / "files" / digest).write_bytes(packed)
    kind = TYPES.get(Path(name).suffix, "application/octet-stream")
    return {"digest": digest, "size": len(packed), "type": kind}


def published_later(out: Path, when: str, wheels: dict[str, str], platform: dict[str, str]) -> dict:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        install([wheels[name] for name in LATER[when]], folder, platform)
        modules = sorted(path.parent.name for path in folder.glob("*/__init__.py"))
        content = tar_of(folder, platform["python"])
    return published(out, when, content) | {"modules": modules, "when": when}


def build(out: Path, parts: Iterable[str] = tuple(LATER)) -> dict[str, dict]:
    """Gives what `release.json` lists. Files of an earlier build stay, for phones that have it."""
    platform, wheels = pyodide_info(), locked()
    shell = {path.name: path.read_bytes() for path in SHELL.iterdir()}
    shell["index.html"] = shell_page()
    shell |= {f"icon-{size}.png": icon(size) for size in ICON_SIZES}
    static = {f"static/{p.name}": p.read_bytes() for p in (SOURCE / "web" / "static").iterdir()}
    for folder in ("files", "static"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as threads:
        later = {
            f"{when}.tar": threads.submit(published_later, out, when, wheels, platform)
            for when in parts
        }
        files = shell | static | python_files(wheels, platform)
        listed = {name: threads.submit(published, out, name, files[name]) for name in sorted(files)}
    release = {name: each.result() for name, each in (listed | later).items()}
    for name in (*shell, *FIRST_SCREEN):
        (out / name).write_bytes(files[name])
    id = sha256(json.dumps(release).encode()).hexdigest()[:32]
    (out / "release.json").write_text(json.dumps({"id": id, "files": release}), encoding="utf-8")
    return release


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    out = parser.parse_args().out
    first = sum(file["size"] for file in build(out).values() if "modules" not in file)
    print(f"The site is in {out}. A first visit fetches {first / 1e6:.1f} MB of it.")


if __name__ == "__main__":
    main()
