from playwright.sync_api import expect

from events.store import Store
from tests.turnwright.web.live.clients import ORC, Table, duel
from turnwright.operations.verify import verify


def click_square(page, x, y):
    expect(page.locator(".settling")).to_have_count(0)
    page.locator("#board.picking").scroll_into_view_if_needed()
    ground = page.locator(".ground").bounding_box()
    side = ground["width"] / 8
    page.mouse.click(ground["x"] + (x + 0.5) * side, ground["y"] + (y + 0.5) * side)


def test_a_person_plays_greedy_to_the_end_with_one_undo(service, page):
    page.goto(f"{service.url}/tables")
    page.get_by_label("Scenario").first.select_option("")
    page.get_by_label("Paste the scenario").fill(duel(orc_hp=30))
    expect(page.locator("[data-seat=heroes]")).to_have_value("person")
    page.get_by_label("Players may type").check()
    page.get_by_role("button", name="Open the table").click()
    gm_link = page.get_by_role("textbox", name="The GM").input_value()
    page.goto(page.get_by_role("textbox", name="Player of heroes").input_value())
    status, roster = page.locator("#status"), page.locator("#roster")
    expect(status).to_have_text("Your move, Asha.")
    expect(roster).to_contain_text(f"{ORC} HP hidden")
    page.get_by_label("Speed").select_option("Fast")

    click_square(page, 6, 0)
    expect(page.locator("#verdict")).to_contain_text("(6, 0) is inside a wall")
    expect(page.get_by_role("button", name="Confirm")).to_be_disabled()
    click_square(page, 0, 0)
    expect(page.locator("#story")).to_contain_text("to (0, 0)")

    gm = page.context.new_page()
    gm.goto(gm_link)
    expect(gm.locator("#roster")).to_contain_text("30 / 30")
    gm.get_by_role("button", name="Undo").click()
    expect(page.locator("#story .undone")).to_contain_text("to (0, 0)")
    gm.close()

    click_square(page, 2, 2)
    expect(page.locator("#caption")).to_contain_text("to (2, 2)")
    page.get_by_label("I roll my own dice").check()
    page.locator(".token").filter(has_text="orcs").click()
    expect(page.locator("#verdict")).to_contain_text(f"guesses the hidden sheet of {ORC}")
    page.get_by_role("button", name="Confirm: Attack sword").click()
    page.get_by_label("roll 8d6").fill("6 6 6 1 1 1 1 1")
    page.keyboard.press("Enter")
    expect(page.locator("#story .told-roll")).to_contain_text("typed")
    page.get_by_label("I roll my own dice").uncheck()

    attack, end = (
        page.get_by_role("button", name=name, exact=True) for name in ("Attack sword", "End turn")
    )
    for _ in range(100):
        end.or_(page.get_by_text("Open the full replay")).wait_for()
        if not end.is_visible():
            break
        before = page.locator("#permalink").inner_text()
        if attack.is_visible():
            attack.click()
            page.locator(".token.aimable").click()
            page.get_by_role("button", name="Confirm").click()
        else:
            end.click()
        expect(page.locator("#permalink")).not_to_have_text(before)
    expect(status).to_have_text("Team heroes wins!")

    session = page.locator("#table").get_attribute("data-session")
    found = verify(Store(service.store), session)
    assert (found["sessions"], found["intact"], found["reproduced"]) == (1, True, True)
    assert (
        sum(b'"kind":"undo"' in line for line in Store(service.store).load(session).log.lines) == 1
    )


def test_a_person_aims_an_area_and_another_answers_it(service, page):
    wave = 'ability.wave = { area = { cone = 3 }, attack = "might", damage = 1 }'
    parry = (
        'trait.parry = { says = "A <i>shield</i> takes the blow.", on = "taking damage", '
        "reaction = true, do = [{ cancel = true }] }"
    )
    text = duel().replace("ability.club", f"{wave}\n{parry}\nability.club")
    text = text.replace('["sword"]', '["sword", "wave"]') + 'traits = ["parry"]\ndefence = 0\n'
    table = Table(service, text=text, seats={"heroes": "person", "orcs": "person"})
    orc, gm = page.context.new_page(), page.context.new_page()
    for each, token in ((page, table.seats["heroes"]), (orc, table.seats["orcs"]), (gm, table.gm)):
        each.goto(f"{service.url}/tables/{table.session}#{token}")
        each.get_by_label("Speed").select_option("Fast")

    page.get_by_role("button", name="Use wave").click()
    click_square(page, 4, 2)
    expect(page.locator(".draft-marks path")).to_be_visible()
    page.get_by_role("button", name="Confirm: Use wave at 4, 2").click()
    expect(page.locator("#status")).to_have_text("Play is waiting…")
    expect(orc.locator("#status")).to_have_text(f"{ORC}, do you react?")
    for each in (orc, gm):
        expect(each.locator("#offer")).to_contain_text(f"{ORC} is about to take damage from Asha.")
        expect(each.locator("#offer")).to_contain_text(
            "<i>shield</i> takes the blow. Costs 1 reaction."
        )
    expect(gm.get_by_role("button", name="Parry")).to_be_disabled()

    orc.get_by_role("button", name="Let it pass").click()
    expect(page.locator("#status")).to_have_text("Your move, Asha.")
    assert "parry" not in page.content()
    gm.get_by_role("button", name="Undo").click()
    orc.get_by_role("button", name="Parry").click()
    expect(page.locator("#story")).to_contain_text("is stopped by parry")
    expect(orc.locator("#offer")).to_be_hidden()
