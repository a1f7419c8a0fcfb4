import tomllib
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.asking import SAMPLES, refusal
from tests.mapping import SIDES, scenario
from tests.scenario.editing import photo
from warumpire.app.scenarios import files
from warumpire.app.scenarios.catalogue import all_scenarios
from warumpire.errors import UmpireError
from warumpire.files import Source
from warumpire.scenario import read_scenario
from warumpire.scenario.drafts import ScenarioDraft
from warumpire.store.pictures import Pictures

NAMES = st.sampled_from(
    [
        *("Peñón del Águila", "Größe Brücke über'm Fluß", "Đường Trường Sơn", "大名の屋敷"),
        *("=1+1", "<script>", "#panic()", 'a "b" \\ c', "“curly”, [x] = {y}", "```", "../..\\x"),
    ]
)
PLACES = st.tuples(*[st.integers(0, 3500).map(lambda n: n / 100)] * 2)
LENGTHS = st.sampled_from([5, 7.25, "6 cm", '2½"', "55mm"])
PIECES = st.one_of(
    st.fixed_dictionaries(
        {"kind": st.sampled_from(["house", "tower"]), "at": PLACES},
        optional={
            "name": NAMES,
            "height": LENGTHS,
            "angle": st.integers(-3600, 3600).map(lambda n: n / 10),
            "doors": st.sampled_from([[], ["north", "west"]]),
            "parapet": st.booleans(),
        },
    ),
    st.builds(
        lambda at, width: {"kind": "road", "line": [at, (36, 36)], "width": width}, PLACES, LENGTHS
    ),
    st.builds(
        lambda at, oval: {"kind": "wood", "at": at, "oval": oval},
        PLACES,
        st.tuples(LENGTHS, LENGTHS),
    ),
)


@st.composite
def scenarios(draw):
    def name():
        return draw(NAMES)

    carry = {"kind": "carry", "text": name(), "targets": [gold := name()], "points": 2}
    return scenario(
        *draw(st.lists(PIECES, max_size=4)),
        title=name(),
        briefing=name(),
        table=(40, 40),
        unit=draw(st.sampled_from(["cm", "in"])),
        side=[side | {"name": name()} for side in SIDES],
        area=[{"id": "camp", "name": name(), "at": draw(PLACES), "radius": draw(LENGTHS)}],
        token=[{"id": gold, "name": name(), "at": draw(PLACES)}],
        character=[
            {"id": "oni", "side": "red", "name": name(), "rank": "hero", "at": draw(PLACES)}
        ],
        objective=[carry],
    )


def meaning(text):
    """All that a game reads from it. A copy has none of what the original has cached."""
    read = read_scenario(text)
    return vars(replace(read, text="", layout=None)), read.layout and vars(replace(read.layout))


def there_and_back(club, text):
    name, content, _ = files.exported(club, text)
    return files.text_of(club, f"kept:{files.imported(club, Source(name, content)).id}")


def zipped(**parts):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as bundle:
        for name, content in parts.items():
            bundle.writestr(name, content)
    return Source("bundle.zip", file.getvalue())


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(text=scenarios())
def test_export_and_import_give_back_the_same_scenario(club, text):
    written = ScenarioDraft.read(text).text()
    assert meaning(there_and_back(club, written)) == meaning(text)
    assert read_scenario(text).title in tomllib.loads(written).values()


@pytest.mark.slow
def test_every_scenario_that_ships_is_the_same_once_it_is_written_again():
    for shipped in all_scenarios().values():
        written = ScenarioDraft.read(shipped.text).text()
        assert meaning(written) == meaning(shipped.text)
        assert written.count("\n") < shipped.text.count("\n") + 10


def test_a_scenario_that_ships_keeps_its_game_when_it_leaves_its_folder(club):
    for id in ("pioneers/works", "raid/patrol", "dmz/patrol"):
        assert id.startswith(
            read_scenario(there_and_back(club, files.text_of(club, id))).game + "/"
        )


def test_a_backdrop_travels_with_its_scenario(club):
    pictures = Pictures(club.database)
    id = pictures.keep(photo())
    picture, exported = pictures.find(id), files.exported(club, text := scenario(backdrop=id))
    club.database.rows("DELETE FROM pictures")
    kept = files.imported(club, Source(exported.name, exported.content))
    assert (club.scenarios.find(kept.id).text, pictures.find(id), kept.notes) == (text, picture, [])


def test_an_export_of_the_first_format_opens_with_its_backdrop(club):
    kept = files.imported(club, Source.at(SAMPLES / "guardhouse.zip"))
    opened = read_scenario(club.scenarios.find(kept.id).text)
    assert opened.title == "Guardhouse"
    assert Pictures(club.database).find(opened.backdrop)


def test_a_folder_that_a_mac_has_zipped_again_with_another_picture_is_read(club):
    parts = {"__MACOSX/map/._a.toml": b"\0\5", "map/a.toml": scenario(), "map/new.PNG": photo()}
    kept = club.scenarios.find(files.imported(club, zipped(**parts)).id)
    assert Pictures(club.database).find(read_scenario(kept.text).backdrop)


def test_a_scenario_whose_picture_is_missing_is_kept_and_says_so(club):
    kept = files.imported(club, Source.of_text("a.toml", scenario(backdrop="0" * 32)))
    assert list(map(str, kept.notes)) == [
        "Its backdrop did not come with it. It plays without one."
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (zipped(**{"a.txt": "hello"}), "holds no scenario"),
        (zipped(**{"a.toml": " " * 3 * 2**20}), "too large"),
        (zipped(**{f"{n}.toml": "" for n in range(30)}), "The limit is 20"),
        (Source("a.zip", zipped(**{"a.toml": scenario()}).content[:-30]), "damaged"),
        (Source("a.dd2vtt", b"{}"), "this is a map"),
        (Source("a.jpg", photo(format="JPEG")), "this is a picture"),
        (Source.of_text("a.toml", scenario(backdrop="../a.jpg")), "not a picture's id"),
        (Source.of_text("a.toml", scenario(game="chess")), "'chess' is not a game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_imported_is_refused_with_the_cause(club, file, cause):
    assert cause in refusal(files.imported, club, file)
    assert club.scenarios.listed() == []


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(at=st.floats(0, 1), cut=st.integers(0, 9), junk=st.binary(max_size=4), packed=st.booleans())
def test_a_mangled_export_is_read_or_refused(club, at, cut, junk, packed):
    sample = (SAMPLES / "guardhouse.zip").read_bytes()
    if not packed:
        with ZipFile(BytesIO(sample)) as bundle:
            sample = bundle.read("Guardhouse.toml")
    start = int(at * len(sample))
    try:
        kept = files.imported(club, Source("a", sample[:start] + junk + sample[start + cut :]))
    except UmpireError as error:
        assert str(error).startswith("a: ")  # noqa: PT017
    else:
        assert ScenarioDraft.read(club.scenarios.find(kept.id).text).heading["title"]
