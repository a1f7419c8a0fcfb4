"""Every language has all that players read, and says it properly."""

import pytest

from warumpire.engine.history.log import Event
from warumpire.engine.history.snapshots import frozen, thawed
from warumpire.languages import Language
from warumpire.lengths import cm
from warumpire.messages import Message, _, _n, joined, number, term, verbatim
from warumpire.plugins.catalogues import language, language_codes, preferred, read_catalogue
from warumpire.translating.catalogues import fault_in, faults, originals, translated
from warumpire.translating.in_code import Original


@pytest.mark.slow
@pytest.mark.parametrize("code", language_codes()[1:])
def test_each_catalogue_is_whole_and_has_nothing_stale(code):
    way_out = f"Run: uv run warumpire translate {code}"
    for folder, texts in originals().items():
        assert [str(fault) for fault in faults(folder, code)] == [], way_out
        assert translated(folder, code).keys() - texts.keys() == set(), way_out


@pytest.mark.parametrize(
    ("english", "forms", "fault"),
    [
        (Original("{unit} fires."), ("",), "not translated"),
        (Original("{unit} fires."), ("{unidad} dispara.",), "arguments differ"),
        (Original("{unit} fires."), ("Dispara.",), "arguments differ"),
        (Original("{unit} fires."), ("{unit} dispara. | f={otra}",), "arguments differ"),
        (Original("{far:.1f} cm"), ("{far} cm",), "arguments differ"),
        (Original("{unit} fires."), ("{unit dispara.",), "braces"),
        (Original("<b>{unit}</b>"), ("<i>{unit}</i>",), "tags differ"),
        (Original("{n} die", plural="{n} dice"), ("{n} dado",), "2 plural forms"),
        (Original("Within {reach}.", "data"), ("A {alcance}.",), "arguments differ"),
    ],
)
def test_a_translation_that_would_not_work_is_a_fault(english, forms, fault):
    assert fault in str(fault_in(english, forms, 2))


SMALL = Language(
    "es",
    {
        ("grammar", "contractions"): ("a el=al",),
        ("", "{unit} goes to the {piece}."): ("{unit} va a {piece:@el}.",),
        ("", "{cover} cover"): ("cobertura {cover:@f}",),
        ("", "{n} die"): ("{n} dado", "{n} dados"),
        ("data", "temple"): ("templo | el=el templo",),
        ("name", "Squad {n}"): ("Escuadra {n}",),
        ("term", "light"): ("ligero | f=ligera",),
    },
    marks=",.",
)
GOES = _("{unit} goes to the {piece}.", unit="Squad 2", piece="temple")


@pytest.mark.parametrize(
    ("message", "spanish"),
    [
        (GOES, "Escuadra 2 va al templo."),
        (GOES.given(unit="Squad Red", piece="shed"), "Squad Red va a shed."),
        (_("{cover} cover", cover=term("light")), "cobertura ligera"),
        (_n("{n} die", "{n} dice", 1.5), "1,5 dados"),
        (
            joined([cm(7.5).words, number(1234.56, ",.1f"), "temple"], "; "),
            "7,5 cm; 1.234,6; templo",
        ),
        (verbatim("temple"), "temple"),
    ],
)
def test_words_agree_and_numbers_take_the_languages_marks_even_once_stored(message, spanish):
    assert SMALL.say(message) == spanish
    assert SMALL.say(thawed(Event, frozen(Event(message))).text) == spanish


@pytest.mark.parametrize(
    "stored",
    [
        Message("{unit} goes to the {piece}.", {"unit": 1}),
        Message("{n} die", {}, "{n} dice"),
        Message("{n:999999999}", {"n": 1}),
        Message("{n}{n}{n}", {"n": 1}),
    ],
)
def test_a_stored_message_that_does_not_fit_is_shown_as_it_was(stored):
    stored.stored_text = "As it was."
    assert SMALL.say(stored) == "As it was."


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["", "fr-FR", " es-MX;q=0.8", "en"], "es"),
        (["es_ES.UTF-8@euro"], "es"),
        (["en-US", "es"], "en"),
        (["C", "../es"], None),
    ],
)
def test_the_first_language_that_we_have_is_taken(wishes, code):
    assert preferred(wishes) is (code and language(code))


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_catalogue_reads_the_same_however_an_editor_ends_its_lines(saved, line_end):
    text = '\ufeff# A note\nmsgid "Squad"\nmsgstr "Pelotón"\n'.replace("\n", line_end)
    assert read_catalogue(saved(text, "es.po"))["Squad"].string == "Pelotón"
