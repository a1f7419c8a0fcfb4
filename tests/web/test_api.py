import pytest

from tests.asking import SAMPLES
from tests.serving import visitor
from warumpire.app.rules.catalogue import RULINGS, open_house
from warumpire.web import create_app

FALL = {"situation": {"height": "8cm"}}


def test_rules_are_listed_searched_and_read(client):
    assert set(RULINGS) < {rule["id"] for rule in client.get("/api/rules").json()}
    assert client.get("/api/rules?q=jump off roof").json()[0]["id"] == "raid.leap"
    assert client.get("/api/rules/raid.leap").json()["situation"][0]["name"] == "height"


def test_odds(client):
    odds = client.post("/api/rules/raid.fall/odds", json=FALL).json()
    assert odds["summary"] == "at least one wound: 75%"
    assert odds["odds"]["wounds"][1] == {"value": 1, "chance": 0.5, "fraction": "1/2"}


def test_a_ruling_with_the_players_dice_and_house_rules(client):
    question = FALL | {"dice": [3, 4], "house": "[raid]\nwound-on = 3"}
    ruling = client.post("/api/rules/raid.fall/resolve", json=question).json()
    assert ruling["outcome"] == {"wounds": 2}
    assert [(v["key"], v["origin"]) for v in ruling["house_values"]] == [
        ("raid.wound-on", "changed")
    ]


def test_two_situations_are_compared(client):
    both = client.post(
        "/api/rules/raid.fall/compare", json={"a": {"height": 5}, "b": {"height": 6}}
    )
    assert [side["summary"][-3:] for side in both.json().values()] == ["50%", "75%"]


def test_a_force_is_checked_from_text_or_an_upload(client):
    text = (SAMPLES / "marines-1967.toml").read_text()
    report = client.post("/api/check", json={"force": text, "points": 10}).json()
    assert (report["legal"], report["problems"][0]["rule"]) == (False, "dmz.support-points")
    files = {"force": ("herons.xlsx", (SAMPLES / "night-herons.xlsx").read_bytes())}
    report = client.post("/api/check", files=files, data={"game": "raid", "points": "100"}).json()
    assert (report["legal"], report["name"]) == (True, "herons")


def test_the_servers_house_rules_apply_under_a_requests_own(club):
    with visitor(create_app(open_house(SAMPLES / "house.toml"), club)) as client:
        question = {
            "situation": {"level": "raw"},
            "dice": [9],
            "house": {"pioneers.levels.raw.score": 9},
        }
        assert client.post("/api/rules/score-check/resolve", json=question).json()["outcome"][
            "passed"
        ]
        assert '\nscore-dice = "d10"' in client.get("/api/house-rules").text
        assert "Club rules, Müller&#39;s table" in client.get("/house-rules").text


@pytest.mark.parametrize(
    ("path", "body", "status", "said"),
    [
        ("/api/rules/raid.fal/odds", FALL, 404, "Did you mean 'raid.fall'?"),
        ("/api/rules/raid.fall/odds", {"situation": {"height": "x"}}, 422, "height: 'x'"),
        ("/api/rules/raid.fall/odds", {"height": 8}, 422, "'height'"),
        ("/api/rules/raid.fall/resolve", FALL | {"dice": [1]}, 422, "too few"),
        ("/api/rules/raid.fall/compare", {"a": {"height": 1}, "b": {}}, 422, "b: height: missing"),
        (
            "/api/rules/raid.fall/odds",
            FALL | {"house": str(SAMPLES / "house.toml")},
            422,
            "not valid TOML",
        ),
        ("/api/check", {"force": str(SAMPLES / "night-herons.toml")}, 422, "game: missing"),
        ("/api/check", {"force": "x", "gaem": "raid"}, 422, "Did you mean 'game'?"),
        ("/api/check", {"force": 7}, 422, "force: missing"),
        ("/api/check", [], 422, "not a JSON object"),
        ("/api/check", {"force": "x" * 5_000_000}, 413, "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_no_path_is_opened(client, path, body, status, said):
    response = client.post(path, json=body)
    assert response.status_code == status
    assert said in response.json()["error"]


@pytest.mark.parametrize("path", ["/api/check", "/api/rules/raid.fall/odds"])
@pytest.mark.parametrize("body", ["[" * 100_000, '{"\\ud800": NaN}', "{"], ids=len)
def test_json_that_cannot_be_read_is_refused(client, path, body):
    response = client.post(path, content=body, headers={"content-type": "application/json"})
    assert response.status_code in {400, 422}
    assert response.json()["error"]


def test_a_body_of_no_stated_length_is_held_to_the_limit(client):
    chunks = (b" " * 2**20 for _ in range(6))
    response = client.post(
        "/api/check", content=chunks, headers={"content-type": "application/json"}
    )
    assert response.status_code == 413


def test_other_websites_cannot_use_the_server(client):
    def status(**headers):
        return client.post("/api/rules/raid.fall/odds", json=FALL, headers=headers).status_code

    assert status(origin="http://localhost") == status(host="127.0.0.1:8000") == 200
    assert status(origin="http://example.test") == status(origin="null") == 403
    assert status(host="example.test") == 400


def test_the_openapi_file_has_a_working_example_for_each_ruling(client):
    paths = client.get("/openapi.json").json()["paths"]
    for rule in RULINGS:
        for path in (f"/api/rules/{rule}/odds", f"/api/rules/{rule}/resolve"):
            example = paths[path]["post"]["requestBody"]["content"]["application/json"]["example"]
            assert client.post(path, json=example).json()["rule"] == rule
    assert client.get("/docs").status_code == 404
