import pytest

from warumpire.games.dmz.effects import EFFECTS, damage_in_words
from warumpire.plugins.catalogues import language


@pytest.mark.parametrize(
    ("stored", "spanish"),
    [
        ("Squad 2", "Escuadra 2"),
        ("VC Team 1A", "VC Equipo 1A"),
        ("NVA RPD team 1", "NVA Equipo 1 (RPD)"),
        ("VC Mortar team 2", "VC Equipo de mortero 2"),
        ("Point team 3", "Avanzadilla 3"),
        ("Entrenchment 2", "Atrincheramiento 2"),
        ("Stand-in for Senior leader 1", "Suplente de Líder superior 1"),
    ],
)
def test_a_usual_name_is_said_in_the_readers_language(stored, spanish):
    assert language("es").say(stored) == spanish


@pytest.mark.parametrize("name", ["Red Devils", "VC Tigers", "Death Squad 9", "The A team"])
def test_a_players_own_name_is_left_alone(name):
    assert language("es").say(name) == name


def test_damage_reads_in_english_as_its_table_has_it():
    damage = ", ".join(EFFECTS).replace("N", "2D6")
    assert str(damage_in_words(damage)) == damage


def test_damage_is_translated_effect_by_effect():
    words = damage_in_words("4 shock, reverses 3D6 inches")
    assert language("es").say(words) == "4 de shock, retrocede 3D6 pulgadas"
