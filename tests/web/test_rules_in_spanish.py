from contextlib import closing

import pytest

from scripts.bare_english import in_html, pseudo
from tests.serving import visitor
from warumpire.app.house.edit import amended
from warumpire.app.house.template import starter
from warumpire.app.house.values import entry_of
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import RULINGS, open_house, stock_house
from warumpire.app.rules.search import search
from warumpire.dice import random_faces
from warumpire.files import Source
from warumpire.languages import speaking
from warumpire.plugins.catalogues import language
from warumpire.store.database import Database
from warumpire.web import create_app

SPANISH = {"accept-language": "es"}


@pytest.fixture
def in_spanish():
    with speaking(language("es")):
        yield


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("saltar del tejado", "raid.leap"),
        ("explosión", "dmz.claymore"),
        ("explosiones", "dmz.claymore"),
        ("desertara el explorador", "dmz.scout-loyalty"),
        ("¿cómo se reparan los puentes?", "pioneers.bridge"),
        ("jump off roof", "raid.leap"),
        ("dmz.anti-tank", "dmz.anti-tank"),
    ],
)
def test_a_rule_is_found_in_spanish_with_or_without_accents_or_in_english(in_spanish, words, rule):
    assert search(words)[0].id == rule


def test_a_length_is_shown_with_the_comma_that_it_was_typed_with(client):
    page = client.get("/rules/raid.fall?height=15,5&height.unit=cm", headers=SPANISH).text
    assert 'value="15,5"' in page
    assert "height=15.5cm" in page


def test_a_refusal_calls_a_fact_what_the_form_does(client):
    page = client.get("/rules/raid.fall?height=alta", headers=SPANISH).text
    assert "height:" not in page
    assert "no es una distancia" in page


def test_every_house_value_reads_back_as_its_field_shows_it(in_spanish):
    stock = stock_house()
    retyped = {key: f"{entry_of(stock, key).saved} " for key in stock.values}
    assert (retyped["raid.cohesion"], retyped["raid.naturals"]) == ("2,5cm ", "sí ")
    assert list(amended(stock, retyped).changes()) == []


def test_a_file_with_spanish_comments_means_the_same():
    house = stock_house().changed_by({"raid.cohesion": "3,5"})
    text = starter(house, language("es"))
    assert "Reglas de la casa" in text
    assert open_house(Source.of_text("casa", text)).values == house.values


def test_an_own_rule_is_read_and_faulted_in_spanish(client):
    rule = {"when": "order", "rolls.0": "", "rolls.0.dice": "d6", "rolls.0.results.0": ""}
    rule |= {"rolls.0.results.0.on": "2 o menos", "rolls.0.results.0.hits": "1"}
    page = client.post("/own-rules/dmz", data=rule, headers=SPANISH).text
    assert 'value="2 o menos"' in page
    assert "Con 2 o menos: 1 impacto." in page
    page = client.post("/own-rules/dmz", data=rule | {"rolls.0.dice": "x"}, headers=SPANISH).text
    assert 'id="fault-rolls.0.dice" data-swap>&#39;x&#39; no es una tirada.' in page


def test_no_ruling_has_bare_english_on_its_page(tmp_path, monkeypatch):
    monkeypatch.setattr("warumpire.web.language.preferred", lambda wishes: pseudo())
    monkeypatch.setattr("warumpire.web.pages.random_faces", lambda: random_faces(1))
    with closing(Database(tmp_path)) as database:
        host = visitor(create_app(stock_house(), Club(database)))
        pages = [host.get(f"/rules/{id}?roll=1").text for id in RULINGS]
    assert [text for page in pages for text in in_html(page)] == []
