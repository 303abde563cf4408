"""A player's desk: choices beyond the shortlist, their own dice, double clicks and a phone."""

from playwright.sync_api import expect

from tests.actors.live.test_own_dice import BRAWL
from tests.turnwright.web.live.clients import Table, duel

BOLT = 'ability.bolt = { kind = "spell", damage = 1, cost = 1, range = 9, max_targets = 2 }'
MAGE = BRAWL.replace("ability.blade", f"{BOLT}\nability.blade").replace(
    '["blade"]', '["blade", "bolt"]\nsource = "preserver"\nmp = 3', 1
)


def sit(page, table, token):
    page.goto(f"{table.service.url}/tables/{table.session}#{token}")
    page.get_by_label("Speed").select_option("Fast")


def test_a_caster_chooses_targets_and_boosts_by_keyboard_and_sees_the_cost(service, page):
    table = Table(service, text=MAGE, seats={"red": "person", "blue": "person"})
    sit(page, table, table.seats["red"])
    page.get_by_role("button", name="Cast bolt").press("Enter")
    page.get_by_role("checkbox", name="Rex").press("Space")
    page.get_by_role("checkbox", name="Ann self").press("Space")
    expect(page.locator("#verdict")).to_contain_text("This can hurt your own side: Ann.")
    page.get_by_role("checkbox", name="Ann self").press("Space")
    page.get_by_label("Power").fill("3")
    expect(page.locator("#verdict")).to_contain_text("costs 4 MP, and Ann has 3")
    page.get_by_label("Power").fill("2")
    expect(page.locator("#verdict")).to_contain_text("Rex is hurt 100% (3 damage)")
    page.get_by_label("Power").press("Enter")
    expect(page.locator("#sheets .spent")).to_have_text("MP 0 / 3")


def test_each_types_their_own_dice_and_a_typo_keeps_the_form(service, page):
    table = Table(service, text=BRAWL, seats={"red": "person", "blue": "person"}, typed_dice=True)
    rex = page.context.new_page()
    for each, team in ((page, "red"), (rex, "blue")):
        sit(each, table, table.seats[team])
        each.get_by_label("I roll my own dice").check()
    page.reload()
    expect(page.get_by_label("I roll my own dice")).to_be_checked()
    page.locator(".token[data-name=Rex]").click()
    page.get_by_role("button", name="Confirm").dblclick()
    faces = page.get_by_label("Ann's attack: roll 3d6")
    faces.fill("6 6")
    faces.press("Enter")
    expect(page.locator("#refusal")).to_contain_text("takes 3 dice, and 2 were typed")
    expect(rex.locator("#status")).to_have_text("Waiting for Ann's dice.")
    faces.fill("661")
    faces.press("Enter")
    rex.get_by_label("Rex's defence: roll 4d6").fill("1 2 3 4")
    rex.keyboard.press("Enter")
    expect(page.locator("#story .told-roll .badge")).to_have_count(2)
    expect(rex.locator("#sheets")).to_contain_text("HP 29 / 30")
    expect(rex.locator("#story .told-refusal")).to_have_count(0)


def test_a_double_click_opens_one_table_and_ends_one_turn(service, page):
    def tables():
        return len(service.http.get("/api/tables").json()["items"])

    before = tables()
    page.goto(f"{service.url}/tables")
    expect(page.locator("[data-seat]").first).to_have_value("person")
    page.get_by_role("button", name="Open the table").dblclick()
    expect(page.locator("#links")).to_be_visible()
    table = Table(service, text=duel(), seats={"heroes": "person"})
    sit(page, table, table.seats["heroes"])
    table.give(table.gm, action="pause")
    expect(page.locator("#paused")).to_be_visible()
    table.give(table.gm, action="resume")
    expect(page.locator("#paused")).to_be_hidden()
    end = page.get_by_role("button", name="End turn")
    end.dblclick(delay=100)
    expect(page.locator("#moment")).to_have_text("Round 2")
    page.locator("#permalink").click()
    expect(page.locator("#role")).to_have_text("You play heroes")
    assert table.turn(table.seats["heroes"])["round"] == 2 and tables() == before + 2


def test_on_a_phone_squares_are_large_and_a_tap_only_drafts_a_move(service, browser):
    table = Table(service, scenario="rings-ambush", seats={"party": "person"})
    seq = table.turn(table.seats["party"])["seq"]
    with browser.new_context(viewport={"width": 375, "height": 740}, has_touch=True) as phone:
        sit(page := phone.new_page(), table, table.seats["party"])
        square = page.locator(".hints rect").first
        square.tap()
        assert square.bounding_box()["width"] > 32
        expect(page.locator(".ring.active")).to_be_in_viewport()
        expect(confirm := page.get_by_role("button", name="Confirm: Move")).to_be_enabled()
        assert table.get().json()["seq"] == seq
        confirm.tap()
        expect(page.locator("#story .told-move").last).to_be_attached()
        expect(page.locator("#permalink")).not_to_contain_text(f"of {seq - 1}")
