import re

import pytest
from playwright.sync_api import expect

SEARCH = "Find an ingredient or a molecule"


def heading(page):
    return page.get_by_role("heading", level=1)


def test_a_foods_page_leads_with_what_a_cook_wants(cook, page):
    cook.open("/explore?ingredient=lemons&diet=vegan", phone=True)
    expect(page.locator(".entry")).to_contain_text(re.compile("sour.*Smells", re.IGNORECASE | re.DOTALL))
    expect(page.locator(".entry dl").first).to_contain_text("citrus")
    expect(page.locator(".entry")).to_contain_text("model-labelled")
    partners = cook.asks("suggest", ingredients="lemon", mode="classic", diet="vegan", top=10)["suggestions"]
    expect(page.locator(".entry section", has_text="Classic partners").locator(".chip")).to_have_text(
        [each["ingredient"] for each in partners]
    )
    cook.sees_no_overflow()

    cook.enter(SEARCH, "eugenol")
    expect(heading(page)).to_have_text("eugenol")
    expect(page.locator(".frame .lit[href*='ingredient=clove'] circle")).to_have_count(1)


def test_a_failed_search_keeps_her_text_and_links_to_what_she_may_mean(cook, page):
    cook.open("/explore")
    cook.enter(SEARCH, "cinna")
    expect(page.get_by_role("alert")).to_contain_text("cinna")
    expect(cook.field(SEARCH)).to_have_value("cinna")
    page.locator(".entry").get_by_role("link", name="cinnamon").click()
    expect(heading(page)).to_contain_text("Cinnamon")
    expect(cook.field(SEARCH)).to_have_value("")


def test_the_map_opens_the_name_that_is_clicked_and_keeps_her_place(cook, page):
    cook.open("/explore")
    frame, names = page.locator(".frame"), page.locator(".frame text")
    expect(names.first).to_be_visible()
    opens_itself = """texts => texts.every(text => {
        const { x, y, width, height } = text.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest("a") === text.closest("a");
    })"""
    assert names.count() > 20 and names.evaluate_all(opens_itself)
    name = names.nth(7).text_content()
    names.nth(7).click()
    expect(heading(page)).to_contain_text(name.capitalize())

    def middle():
        return frame.evaluate(
            """({ scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight }) =>
            [(scrollLeft + clientWidth / 2) / scrollWidth, (scrollTop + clientHeight / 2) / scrollHeight]"""
        )

    cook.button("Zoom in").dblclick()
    before, box = middle(), frame.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + (200 if before[0] > 0.5 else -200), y, steps=3)
    page.mouse.up()
    dragged = middle()
    assert abs(dragged[0] - before[0]) == pytest.approx(200 / 4 / box["width"], abs=0.005)
    assert page.evaluate("String(getSelection())") == "" and cook.address == {"ingredient": [name]}
    cook.button("Zoom in").click()
    assert middle() == pytest.approx(dragged, abs=0.005)
