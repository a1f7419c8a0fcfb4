import pytest

from warumpire.cli import language, translate
from warumpire.languages import ENGLISH, Language
from warumpire.translating import catalogues
from warumpire.translating.in_code import Original

WORDS = {
    ("", "usage: "): ("uso: ",),
    ("", "print JSON"): ("al 100 %",),
    ("", "the following arguments are required: {flags}"): ("falta {flags}",),
}


@pytest.fixture(autouse=True)
def _a_little_spanish(monkeypatch):
    spanish = Language("es", WORDS)
    known = {"es": spanish, "en": ENGLISH}
    monkeypatch.setattr("warumpire.plugins.catalogues.language", known.get)


@pytest.mark.parametrize("line", ["--lang es play -h", "play -h --lang=ES", "odds -h --lang es-MX"])
def test_lang_may_stand_anywhere(run, line):
    status, out, _ = run(line)
    assert (status, out[:5]) == (0, "uso: ")
    assert "al 100 %" in out
    assert run("play -h")[1].startswith("usage: ")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--lang es", "falta SCENARIO"),
        ("--lang xx", "no translation into 'xx'"),
        ("--lang", "give one language"),
        ("--lang es --lang en", "give one language"),
    ],
)
def test_errors_are_in_that_language_or_about_it(run, flags, said):
    status, _, errors = run(f"play {flags}")
    assert status == 2
    assert said in errors


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "es_ES.UTF-8"}, "es"),
        ({"LANG": "es_ES.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "es_AR"}, "es"),
        ({"LANG": "en_GB", "LANGUAGE": "xx:es:en"}, "es"),
        ({"LANG": "xx_XX"}, "en"),
    ],
)
def test_the_locale_is_followed(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language.local_language().code == code


@pytest.fixture
def package(monkeypatch, tmp_path):
    """The only one installed, with one text."""
    monkeypatch.setattr(translate, "OWN_FOLDER", tmp_path)
    monkeypatch.setattr(translate, "packages", list)
    monkeypatch.setattr(catalogues, "originals", lambda: {tmp_path: {Original("Go {n}"): ["a.py"]}})
    return tmp_path


def test_translate_exits_with_1_until_all_is_translated(run, package):
    status, out, _ = run("translate pt-br")
    assert status == 1
    assert "pt_BR.po: 1 text remains." in out
    file = package / "locales" / "pt_BR.po"
    blank = file.read_text()
    for translation, left, said in [("Vai", 1, "arguments differ"), ("Vai {n}", 0, "nothing rem")]:
        file.write_text(blank.replace('{n}"\nmsgstr ""', f'{{n}}"\nmsgstr "{translation}"'))
        status, out, _ = run("translate pt_BR --package warumpire")
        assert (status, said in out, translation in file.read_text()) == (left, True, True)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("zz", "not the code of a language"),
        ("en_US", "English is the original"),
        ("fr --package tunnels", "not an installed package"),
        ("fr", "Cannot write"),
    ],
)
def test_translate_refuses(run, package, flags, said):
    (package / "locales").touch()
    status, _, errors = run(f"translate {flags}")
    assert status == 2
    assert said in errors
