"""A game on a real server, and the phones that join it."""

from playwright.sync_api import expect

QUESTION = ".question:not([aria-busy])"


class Phone:
    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, name, group=None):
        """A button of the question, under a heading if one is named. Waits for what follows."""
        question = self.page.locator(QUESTION)
        if group:
            question = question.locator(f'h3:text-is("{group}") + .actions')
        self.press(question.get_by_role("button", name=name, exact=True))

    def order(self, card, name, group=None):
        """In the tracker, a card and then one of its orders."""
        self.page.locator(f'[data-card="{card}"]').tap()
        self.taps += 1
        sheet = self.page.locator("#sheet")
        if group:
            sheet = sheet.locator(f'h3:text-is("{group}") + .actions')
        self.press(sheet.get_by_role("button", name=name, exact=True))

    def press(self, button):
        expect(button).to_be_visible()
        asked = self.page.locator(QUESTION).get_attribute("data-question")
        button.tap()
        self.taps += 1
        expect(self.page.locator(f'[data-question="{asked}"]')).to_have_count(0, timeout=20_000)

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def menu(self, *names):
        self.button("Menu").tap()
        for name in names:
            self.page.locator("#menu").get_by_text(name).tap()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


class Game:
    """Started and set up through the API, by the umpire."""

    def __init__(self, server, phone, scenario, **request):
        started = server.call("/api/games", {"scenario": scenario, "tracker": False, **request})
        self.server, self.phone, self.id, self.seats = server, phone, *started.values()
        self.path = f"/api/games/{self.id}"
        self.open_seat("umpire")

    def open_seat(self, seat):
        self.seats[seat] = self.server.call(f"{self.path}/seats", {"seat": seat})["token"]

    def join(self, seat, screen="phone"):
        return self.phone(f"/play/{self.id}#{self.seats[seat]}", screen)

    def view(self):
        return self.server.call(self.path, token=self.seats["umpire"])

    def answer(self, *answers):
        for answer in answers:
            body = {"question": self.view()["questions"][0]["id"], "answer": answer}
            self.server.call(f"{self.path}/answers", body, self.seats["umpire"])
        return self

    def correct(self, card, marker, value):
        body = {"action": "correct", "card": card, "marker": marker, "value": value}
        self.server.call(f"{self.path}/actions", body, self.seats["umpire"])


class Board:
    """A page with the table on it. The shared seat plays both sides, as in a hot seat."""

    def __init__(self, game, screen, seat="shared"):
        if seat not in game.seats:
            game.open_seat(seat)
        self.game, self.page = game, game.join(seat, screen).page
        self.by_touch = self.page.evaluate("navigator.maxTouchPoints > 0")

    def pixel(self, x, y):
        script = "([x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON()"
        found = self.page.evaluate(script, [x, y])
        return found["x"], found["y"]

    def point(self, x, y):
        (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*self.pixel(x, y))

    def touch(self, control):
        (control.tap if self.by_touch else control.click)()

    def asked(self):
        """The first open question, once the page is showing it."""
        view = self.game.view()
        question = next(iter(view["questions"]), None)
        if question:
            shown = f'{QUESTION}[data-question="{question["id"]}"]:not(.settling)'
            self.page.locator(shown).wait_for(timeout=10_000)
        return question, view

    def press(self, selector):
        id = self.page.locator(QUESTION).get_attribute("data-question")
        self.touch(self.page.locator(selector))
        self.page.locator(f'[data-question="{id}"]').wait_for(state="detached", timeout=10_000)

    def choose(self, option):
        self.press(f"""[data-answer='{{"option": "{option}"}}']""")

    def pick(self, unit):
        """By one of its figures, and then the first order on its card."""
        self.point(*self.where(unit)[0])
        self.press("#inspected .primary >> nth=0")

    def try_out(self, x, y):
        """Points, once the plan that the question opens with is drawn."""
        self.page.locator("#sketch > *").first.wait_for(state="attached")
        with self.page.expect_response(lambda reply: '"to"' in (reply.request.post_data or "")):
            self.point(x, y)

    def move_to(self, x, y):
        self.page.locator("#sketch > *").first.wait_for(state="attached")
        if not self.by_touch:
            self.page.get_by_role("button", name="Fit", exact=True).click()
        self.try_out(x, y)
        self.press("[data-confirms]")

    def where(self, unit):
        models = self.game.view()["board"]["models"]
        return [(m["base"]["x"], m["base"]["y"]) for m in models if m["unit"] == unit]
