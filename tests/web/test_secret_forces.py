"""A player who joined by link brings a force that nobody else has seen."""

import html
import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.asking import SAMPLES
from tests.playing import US, VC
from tests.serving import visitor
from warumpire.app.play.games import Club
from warumpire.app.rules.catalogue import stock_house
from warumpire.dice import random_faces
from warumpire.store.database import Database
from warumpire.web import create_app

INVITATIONS = sorted(SAMPLES.parent.glob("format-*/invitation.json"))
OWN = "a-token-of-the-guests-own"
DMZ = {"scenario": "dmz/patrol", f"{US}.force": "marines-1967", f"{VC}.force": "secret"}
LIMITED = DMZ | {f"{VC}.limit": "6"}


def guerrillas(name="Hidden tigers", option="booby-trap", more=""):
    return f'game="dmz"\nname="{name}"\nplatoon="vc-local"\n{more}\n[[support]]\noption="{option}"'


class Evening:
    def __init__(self, club, form=LIMITED):
        self.serve(club)
        self.id = self.host.post("/games/new", data=form).url.path.rpartition("/")[2]

    def serve(self, club):
        app = create_app(stock_house(), club)
        self.club, self.host, self.phone = club, visitor(app), visitor(app, at="192.168.1.20")

    def link(self, side):
        card = self.host.get(f"/games/{self.id}").text.partition(f'data-seat="{side}"')[2]
        found = re.search(r'href="/(?:join|play)/\w+#(.+?)"', card.partition("</section>")[0])
        return found and found[1]

    def send(self, token, path, **body):
        method = "POST" if body else "GET"
        return self.phone.request(
            method, path, headers={"Authorization": f"Bearer {token}"}, **body
        )

    def claim(self, link, own=OWN):
        return self.send(link, f"/join/{self.id}/claim", data={"own": own})

    def join(self, side, own=OWN):
        return self.claim(self.link(side), own).json()["token"]

    def side(self, token):
        return self.send(token, f"/join/{self.id}/side")

    def bring(self, token, text, name="force.toml", **fields):
        fields = {"own.force": "file", "bring": "yes"} | fields
        sent = {"data": fields, "files": {"own.file": (name, text.encode())}}
        return html.unescape(self.send(token, f"/join/{self.id}/side", **sent).text)

    def view(self, token):
        return self.send(token, f"/api/games/{self.id}").json()


@pytest.fixture
def evening(club):
    return Evening(club)


@pytest.fixture
def both_secret(club):
    return Evening(club, DMZ | {f"{US}.force": "secret"})


def test_the_game_starts_when_the_force_is_brought_and_each_link_leads_on_to_its_seat(evening):
    hosts_link, token = evening.link(US), evening.join(VC)
    assert "has not begun" in evening.view(token)["error"]
    assert "data-begun" in evening.bring(token, guerrillas())
    assert (evening.link(US), evening.link(VC)) == (hosts_link, None)
    assert evening.claim(hosts_link, "x" * 30).json() == {"token": "x" * 30}
    assert (evening.view(token)["seat"], evening.view("x" * 30)["seat"]) == (VC, US)
    assert evening.club.invitations.listed() == []


def test_games_that_differ_only_in_the_brought_force_look_the_same_to_the_host(tmp_path):
    def seen(name, option):
        with closing(Database(tmp_path / option)) as database:
            evening = Evening(Club(database, random_faces(1)))
            own, guest = evening.join(US, OWN * 2), evening.join(VC)
            evening.bring(guest, guerrillas(name, option), f"{option}.toml")
            for _ in range(6):
                for token in (own, guest):
                    for asked in evening.view(token)["questions"]:
                        keeps = any(option["id"] == "keep" for option in asked["options"])
                        answer = "keep" if keeps else asked["suggestions"][0]
                        sent = {"question": asked["id"], "answer": answer}
                        evening.send(token, f"/api/games/{evening.id}/answers", json=sent)
                if "Your supports" in str(evening.view(guest)["log"]):
                    pages = evening.host.get(f"/games/{evening.id}").text.replace(evening.id, "")
                    return (evening.view(own) | {"id": ""}, pages), evening.view(guest)
        raise AssertionError("No supports were bought")

    (one, trapper), (other, digger) = seen("Trappers", "booby-trap"), seen("Moles", "entrenchment")
    assert one == other
    assert "booby trap" in str(trapper["log"]).lower()
    assert "entrenchment" in str(digger["log"]).lower()


def test_neither_side_sees_the_others_force_beforehand(both_secret):
    evening = both_secret
    own, guest = evening.join(US, OWN * 2), evening.join(VC)
    assert "Hidden tigers" in evening.bring(guest, guerrillas())
    pages = [evening.host.get(path) for path in ("/", "/api/games", f"/games/{evening.id}")]
    for page in (*pages, evening.side(own), evening.host.get(f"/join/{evening.id}")):
        assert page.status_code == 200
        assert not re.search("(?i)tigers|card report", page.text)
    assert "Has brought a force" in pages[-1].text


def test_a_guest_is_not_shown_the_force_that_the_host_picked(club):
    evening, other = Evening(club), Evening(club, LIMITED | {f"{US}.force": "marine-sweep"})
    pages = [each.side(each.join(VC)).text.replace(each.id, "") for each in (evening, other)]
    assert pages[0] == pages[1]
    assert 'class="card report' in evening.side(evening.join(US, OWN * 2)).text
    assert "The host has picked" in evening.bring(OWN * 2, guerrillas())


def test_a_link_that_the_host_copied_is_useless_once_the_guest_has_opened_it(evening):
    copied, token = evening.link(VC), evening.join(VC)
    assert evening.claim(copied).json() == {"token": token}  # the same browser, asking again
    assert evening.claim(copied, "x" * 30).status_code == evening.side(copied).status_code == 403
    assert evening.host.get(f"/join/{evening.id}/side").status_code == 401
    evening.bring(token, guerrillas())
    assert "opened on another device" in evening.view(copied)["error"]


def test_a_new_link_throws_away_what_was_brought_and_is_logged(both_secret):
    evening, old = both_secret, both_secret.join(VC)
    evening.bring(old, guerrillas())
    evening.host.post(f"/games/{evening.id}/seats", data={"seat": VC})
    new = evening.join(VC, OWN * 2)
    assert evening.side(old).status_code == 403
    assert "tigers" not in evening.side(new).text
    evening.bring(new, guerrillas())
    evening.bring(evening.join(US, "x" * 30), "", **{"own.force": "marines-1967"})
    assert "The host made a new link for" in str(evening.view(new)["log"])


def test_a_force_is_held_to_what_was_agreed(club):
    evening = Evening(club, LIMITED | {"anyway": "on"})
    token = evening.join(VC)
    for text, fields, cause in [
        (guerrillas(more="Points = 99") + "\ncost = 7", {"own.points": "99"}, "the limit is 6"),
        ('game = "raid"', {}, "the file is for raid"),
        ("<script>", {}, "is not valid TOML"),
        ("", {"own.force": "kept:1"}, "is not a sample force"),
        ("", {"own.force": "campaign:1"}, "The host picks it"),
    ]:
        assert cause in evening.bring(token, text, **fields)
    assert not club.has_begun(evening.id)


def test_the_hosts_own_faults_are_refused_before_anyone_is_invited(club):
    host = visitor(create_app(stock_house(), club))
    for form, cause in [
        ({f"{VC}.limit": "many"}, "points: 'many' is not a number"),
        ({f"{US}.points": "1"}, "A force is not legal"),
        ({"mode": "screen", f"{VC}.bot": "random"}, "the computer cannot bring a force"),
    ]:
        assert cause in html.unescape(host.post("/games/new", data=DMZ | form).text)
    assert club.listed() == []


def test_a_waiting_game_outlasts_a_restart_with_its_rules_and_can_be_deleted(evening, tmp_path):
    token = evening.join(VC)
    evening.host.post("/house-rules", data={"dmz.supports.booby-trap.cost": "50"})
    with closing(Database(tmp_path / "data")) as database:
        evening.serve(Club(database))
        assert "Waiting for forces" in evening.host.get("/").text
        sent = {"data": {"own.force": "built", "built": guerrillas()}}
        assert "Bring this force" in evening.send(token, f"/join/{evening.id}/side", **sent).text
        assert "Waiting" not in evening.host.post(f"/games/{evening.id}/delete").text
        assert evening.side(token).status_code == 404


def test_a_game_that_cannot_start_tells_the_guest_nothing_of_the_hosts_force(club):
    raised = {"game": "dmz", "name": "Charlie Company", "own.force": "marines-1967"}
    campaign = visitor(create_app(stock_house(), club)).post("/campaigns", data=raised).url.path
    evening = Evening(club, DMZ | {f"{US}.force": f"campaign:{campaign.rpartition('/')[2]}"})
    with club.rosters.changing_force(club.rosters.listed()[0].id) as company:
        company.set_figures({unit.id: 0 for unit in company.units})
    refusal = evening.bring(evening.join(VC), guerrillas())
    assert "the game cannot start" in refusal
    assert "Charlie" not in refusal


@pytest.mark.parametrize("path", INVITATIONS, ids=lambda path: path.parent.name)
def test_a_waiting_game_of_any_release_still_starts(evening, path):
    evening.club.database.rows("UPDATE invitations SET invitation = ?", path.read_text("utf-8"))
    assert "data-begun" in evening.bring(evening.join(VC), guerrillas())


@pytest.mark.slow
def test_in_chromium_a_guest_builds_a_force_and_both_players_reach_their_seats(phone):
    host = phone("/games/new?scenario=dmz/patrol").page
    host.select_option(f'[name="{VC}.force"]', label="Its player brings one, in secret")
    host.fill(f'[name="{VC}.limit"]', "6")
    host.get_by_role("button", name="Start").click()
    guest = phone(host.locator(f'[data-seat="{VC}"] input').input_value()).page
    host.goto(host.locator(f'[data-seat="{US}"] input').input_value())
    expect(host.get_by_text("No force yet")).to_be_visible()
    guest.get_by_role("link", name="Build a force").click()
    guest.get_by_role("button", name="Bring this force").click()
    for page in (guest, host):
        page.wait_for_url("**/play/*")
        expect(page.get_by_text("the force was brought in secret").first).to_be_attached()
