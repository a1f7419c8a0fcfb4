"""Turns into bytecode whatever the app imports, so that no phone has to. It runs in Pyodide.

All else stays as source, which is smaller, and is compiled if it is ever needed.
"""

import gc
import pkgutil
import py_compile
import site
import sys
from importlib import import_module
from pathlib import Path

gc.disable()
PACKAGES, LIBRARY = Path(site.getsitepackages()[0]), Path("/library")
READS_ITSELF = PACKAGES / "anyio" / "__init__.py"
TIMELESS = py_compile.PycInvalidationMode.UNCHECKED_HASH
sys.dont_write_bytecode = False  # what is compiled to be imported need not be compiled again


def import_everything() -> None:
    ours = import_module("warumpire")
    for module in pkgutil.walk_packages(ours.__path__, "warumpire."):
        if not module.name.endswith(".workbook"):  # its library is fetched later
            import_module(module.name)
    for late in ("anyio._backends._asyncio", "babel.lists", "encodings.cp437", "snowballstemmer"):
        import_module(late)


def compile_templates() -> None:
    start = import_module("warumpire.standalone.start")
    start.COMPILED_TEMPLATES.mkdir()
    start.prepare()
    start.start("/tmp/data", "", None)
    for name in start.TEMPLATES.list_templates():
        start.TEMPLATES.get_template(name)


def replace_sources() -> None:
    for cached in list(PACKAGES.rglob("__pycache__/*.pyc")):
        source = cached.parents[1] / f"{cached.name.partition('.')[0]}.py"
        if source != READS_ITSELF:
            # The source's time is blanked, so that each build gives the same bytes.
            code = cached.read_bytes()
            source.with_suffix(".pyc").write_bytes(code[:8] + bytes(8) + code[16:])
            source.unlink()
        cached.unlink()
    for module in list(sys.modules.values()):
        path = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if (name := path.partition(".zip/")[2]) and (source := LIBRARY / name).exists():
            py_compile.compile(str(source), f"{source}c", path, True, 2, TIMELESS)
            source.unlink()


import_everything()
compile_templates()
replace_sources()
