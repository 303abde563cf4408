"""The builder in a browser: two fights, built, tuned and reported on by pointer and by keyboard."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from engine.scenario.load import bundled_text, load_text

PLAYING_MILLISECONDS = 240_000


def test_the_route_answers_a_faulty_text_and_refuses_an_edit_of_it(service):
    edit = {"edit": "set", "path": "board.size.1", "value": 9}
    sound, faulty, refused = (
        service.http.post("/api/builder/edit", json={"text": text, "edits": edits})
        for text, edits in (("board.size = [4, 4] # a", [edit]), ("[", []), ("[", [edit]))
    )
    assert sound.json()["text"] == "board.size = [9, 4] # a\n"
    assert (faulty.status_code, faulty.json()["faults"][0]["line"]) == (200, 1)
    assert refused.status_code == 400 and "not valid TOML" in refused.json()["error"]["message"]
    assert "/api/builder/edit" in service.http.get("/api/openapi.json").json()["paths"]


class User:
    def __init__(self, page):
        self.page = page

    def find(self, role, name):
        return self.page.get_by_role(role, name=name, exact=True).first

    def wait(self):
        self.page.evaluate("draft.settled()")

    def built(self):
        self.wait()
        text = self.page.locator("#toml").input_value()
        return tomllib.loads(text), load_text(text, "built")

    def tune_and_report(self, number, least, most):
        """Gives the value that was applied, and the text of the report."""
        page = self.page
        self.choose(self.find("combobox", "Number or rule to change"), number)
        for label, value in {"Sessions a value": 1, "From": least, "To": most}.items():
            self.fill(self.find("spinbutton", label), str(value))
        self.use(self.find("button", "Tune"))
        value = int(page.locator("#apply").inner_text(timeout=PLAYING_MILLISECONDS).split()[-1])
        expect(page.locator("#answer")).to_contain_text("The chance of a death is then")
        self.use(page.locator("#apply"))
        self.fill(self.find("spinbutton", "Sessions to keep"), "1")
        self.use(self.find("button", "Play and keep"))
        link = page.locator("#keep-job").get_by_role("link", name="Download the playtest report")
        link.wait_for(timeout=PLAYING_MILLISECONDS)
        with page.expect_download(timeout=PLAYING_MILLISECONDS) as saving:
            self.follow(link)
        return value, saving.value.path().read_text(encoding="utf-8")


class Pointer(User):
    def use(self, control):
        control.click()
        self.wait()

    def fill(self, control, text):
        control.fill(text)

    def write(self, control, text):
        self.fill(control, text)
        control.press("Enter")
        self.wait()

    def choose(self, control, label):
        control.select_option(label=label)

    def follow(self, link):
        link.click()

    def go(self, tab):
        self.use(self.find("tab", tab))

    def drag(self, start, end):
        place = """([x, y]) => {
            const at = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(byId("map").getScreenCTM());
            return [at.x, at.y];
        }"""
        self.page.mouse.move(*self.page.evaluate(place, list(start)))
        self.page.mouse.down()
        self.page.mouse.move(*self.page.evaluate(place, list(end)), steps=2)
        self.page.mouse.up()
        self.wait()


class Keyboard(User):
    def reach(self, control):
        """By Tab alone, in the direction in which it lies."""
        way = """node => node === document.activeElement ? null
            : node.compareDocumentPosition(document.activeElement) & 4 ? "Shift+Tab" : "Tab" """
        node = control.element_handle()
        for _ in range(120):
            if not (key := node.evaluate(way)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab does not reach {control}")

    def use(self, control):
        self.reach(control)
        self.page.keyboard.press("Space")
        self.wait()

    def fill(self, control, text):
        self.reach(control)
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text)

    def write(self, control, text):
        self.fill(control, f"{text}\n")
        self.wait()

    def choose(self, control, label):
        self.reach(control)
        self.page.keyboard.press("Home")
        for _ in range(control.locator("option").all_text_contents().index(label)):
            self.page.keyboard.press("ArrowDown")

    def follow(self, link):
        self.reach(link)
        self.page.keyboard.press("Enter")

    def go(self, tab):
        self.reach(self.page.get_by_role("tab", selected=True))
        while self.page.evaluate("document.activeElement.textContent") != tab:
            self.page.keyboard.press("ArrowRight")

    def drag(self, start, end):
        self.reach(self.find("application", "Board"))
        here = [int(n) for n in re.findall(r"\d+", self.page.locator("#cursor").text_content())]
        for x, y in (start, end):
            across, down, here = x - here[0], y - here[1], (x, y)
            for key, times in {"Right": across, "Left": -across, "Down": down, "Up": -down}.items():
                for _ in range(times):
                    self.page.keyboard.press(f"Arrow{key}")
            self.page.keyboard.press("Space")
        self.wait()


@pytest.fixture(params=[Pointer, Keyboard])
def user(request, page, service):
    # The estimate has tests of its own, and would start again at each of these edits.
    page.route("**/api/estimates/*", lambda route: None)
    page.goto(f"{service.url}/build?new")
    return request.param(page)


def test_a_fifth_edition_encounter(user, page):
    user.use(user.find("button", "New 5e fight"))
    expect(page.locator("#standing")).to_contain_text("add someone to party")
    user.use(user.find("button", "Add Fighter, Cleric, Rogue, Wizard to party"))
    user.write(user.find("searchbox", "Search the library"), "owlbear")
    user.use(user.find("button", "Add owlbear to foes"))
    user.drag((11, 6), (13, 4))
    user.use(user.find("button", "Wall"))
    user.drag((9, 3), (9, 5))
    user.go("Cast")
    user.write(user.find("spinbutton", "Level"), "2")
    expect(page.locator("#standing")).to_contain_text("700 XP, high")
    user.go("House rules")
    user.choose(user.find("combobox", "Recipe"), "Flanking gives +2")
    user.use(user.find("button", "Add this recipe"))
    hp, report = user.tune_and_report("Owlbear: HP (now 59)", 1, 2)

    data, rules = user.built()
    owlbear = {"team": "foes", "like": "owlbear", "at": [13, 4], "hp": hp}
    assert data["character"]["Owlbear"] == owlbear and "Owlbear" in report
    assert list(data["rule"]) == ["flanking bonus"]
    assert data["board"]["walls"] == [[9, 3, 9, 5]]
    assert [sheet.level for sheet in rules.sheets.values() if sheet.team == "party"] == [2] * 4


def test_a_rings_boss(user, page):
    user.use(user.find("button", "New rings fight"))
    user.use(user.find("button", "Add Asha, Bram, Cleo to party"))
    user.go("Cast")
    user.write(user.find("textbox", "Someone new for foes"), "Slag King")
    user.write(user.find("spinbutton", "HP"), "48")
    user.write(user.find("spinbutton", "Size"), "2")
    user.use(user.find("button", "Hazard"))
    user.drag((9, 4), (8, 5))
    user.write(user.find("spinbutton", "Damage"), "3")
    user.go("House rules")
    user.use(user.find("button", "Add this recipe"))
    condition = user.find("textbox", "Only if")
    user.write(condition, "flankd(target)")
    expect(condition).to_have_accessible_description(re.compile("flanked"))
    user.use(user.find("button", "Undo"))
    hp, report = user.tune_and_report("Slag King: HP (now 48)", 3, 4)

    data, rules = user.built()
    assert (rules.sheets["Slag King"].hp, rules.sheets["Slag King"].size) == (hp, 2)
    assert hp in (3, 4) and "Slag King" in report
    assert data["board"]["hazard"] == {"hazard": {"area": [8, 4, 9, 5], "damage": 3}}
    assert data["rule"]["flanking"]["when"] == "distance <= 1 and flanked(target)"


def test_edits_go_both_ways_and_a_faulty_text_is_kept(page, service):
    page.goto(f"{service.url}/build?new")
    user, toml, text = Pointer(page), page.locator("#toml"), bundled_text("rings-ambush")
    user.use(page.get_by_role("button", name="rings-ambush"))
    user.go("TOML")
    toml.fill(text := text.replace("[character.Asha]", '[character."<b>Ash"]'))
    expect(page.locator('.token[data-name="<b>Ash"]')).to_be_visible()
    user.drag((3, 5), (4, 5))
    expect(toml).to_have_value(text := text.replace("at = [3, 5]", "at = [4, 5]"))

    toml.fill(faulty := text.replace("[board]", "[board"))
    expect(page.locator("#gutter .faulty")).to_have_text("14")
    user.go("Cast")
    user.use(user.find("button", "Go back to that text"))
    expect(page.locator("#panel-cast")).to_contain_text("<b>Ash")
    page.keyboard.press("Control+Z")
    expect(toml).to_have_value(faulty)
    user.use(user.find("button", "Redo"))
    expect(toml).to_have_value(text)


def test_a_party_and_a_rule_file_are_kept_for_another_fight(page, service):
    page.goto(f"{service.url}/build?new")
    user = Pointer(page)
    user.use(page.get_by_role("button", name="ruins-oasis"))
    user.go("Add")
    user.write(user.find("textbox", "A name to keep it under"), "Pilgrims")
    expect(user.find("button", "Delete Pilgrims")).to_be_visible()
    user.go("House rules")
    user.write(user.find("textbox", "A new rule file"), "house")
    user.find("textbox", "house.toml").fill("options.core.round_cap = 7")
    user.use(user.find("button", "Keep it"))
    expect(user.find("button", "Use house.toml")).to_be_visible()

    user.use(user.find("button", "Start another"))
    user.use(user.find("button", "New ruins fight"))
    user.find("button", "Add Pilgrims to party").dblclick()
    expect(page.locator(".token")).to_have_count(4)
    user.go("House rules")
    user.use(user.find("button", "Use house.toml"))
    expect(page.locator("#toml")).to_have_value(re.compile("house.toml"))
    assert page.evaluate("draft.files") == {"house.toml": "options.core.round_cap = 7"}
    expect(page.locator(".token")).to_have_count(4)
