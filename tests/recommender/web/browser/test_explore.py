import re

import pytest
from playwright.sync_api import expect

SEARCH = "Find an ingredient or a molecule"


def heading(page):
    return page.get_by_role("heading", level=1)


def section(page, title):
    return page.locator(".entry section", has=page.get_by_role("heading", name=title))


def lit_out_of_view(page):
    """The highlighted dots that lie outside the map's frame."""
    expect(page.locator(".frame .lit circle").first).to_be_attached()
    return page.locator(".frame").evaluate(
        """frame => [...frame.querySelectorAll(".lit circle")].filter(circle => {
            const [dot, box] = [circle.getBoundingClientRect(), frame.getBoundingClientRect()];
            return dot.left < box.left || dot.right > box.right || dot.top < box.top || dot.bottom > box.bottom;
        }).length"""
    )


def test_a_foods_page_leads_with_what_a_cook_wants(cook, page):
    cook.open("/explore?ingredient=lemons&diet=vegan", phone=True)
    expect(page.locator(".flavours")).to_have_text(re.compile("citrus.*model-labelled"))
    expect(page.locator(".tastes li").first).to_have_text("sour")
    partners = cook.asks("suggest", ingredients="lemon", mode="classic", diet="vegan", top=10)["suggestions"]
    expect(section(page, "Classic partners").locator("a.chip")).to_have_text([each["ingredient"] for each in partners])
    cook.sees_no_overflow()

    cook.enter(SEARCH, "eugenol")
    expect(heading(page)).to_have_text("eugenol")
    expect(page.locator(".frame .lit[href*='ingredient=clove'] circle")).to_have_count(1)


def test_a_foods_page_shows_what_describe_knows_and_marks_what_breaks_her_diet(chef):
    page, basil = chef.page, chef.asks("describe", ingredient="basil")
    chef.open("/explore?ingredient=basil&diet=vegan")
    expect(page.locator(".tastes")).to_have_count(0)
    pairings = section(page, "What cooks pair with it")
    expect(pairings.get_by_role("heading")).to_contain_text("model-labelled")
    expect(pairings.locator("li").first).to_have_text(basil["partners"][0]["ingredient"] + basil["partners"][0]["why"])
    expect(pairings.locator("li", has_text="mozzarella")).to_contain_text("not vegan")
    expect(section(page, "Named dishes")).to_contain_text(basil["dishes"][0]["name"])
    expect(section(page, "In 100 g")).to_contain_text("Energy23 kcal")

    chef.enter(SEARCH, "soy sauce")
    expect(section(page, "Allergens and diets")).to_contain_text(re.compile("Contains[^A-Z]*soy"))


def test_the_larders_page_starts_without_its_dishes_and_partners(larder_site):
    run = larder_site.get("/page/run")
    assert not {"pairsWith", "namedDish"} & dict(run.json()["attributes"]).keys()
    assert len(run.json()["cuisines"]) == 26 and len(run.content) < 350_000


def test_what_narrows_a_list_shows_beside_it_and_is_lifted_there(cook, page):
    cook.open("/explore?ingredient=strawberry&among=cod", phone=True)
    partners, substitutes = section(page, "Classic partners"), section(page, "Use instead")
    expect(partners).to_contain_text(re.compile("None is within these limits.*only what I have"))
    substitutes.get_by_role("button", name="Lift only what I have").click()
    expect(partners.locator("a.chip").first).to_be_visible()
    expect(page.locator(".narrowing")).to_have_count(0)
    assert cook.address == {"ingredient": ["strawberry"]} and page.evaluate("scrollY") > 0


def test_a_part_that_failed_is_tried_again(cook, page):
    page.route("**/api/substitute", lambda route: route.abort())
    cook.open("/explore?ingredient=butter")
    expect(section(page, "Use instead").get_by_role("alert")).to_contain_text("does not answer")
    expect(section(page, "Classic partners").locator("a.chip").first).to_be_visible()
    page.unroute("**/api/substitute")
    cook.button("Try again").click()
    expect(section(page, "Use instead").locator("a.chip").first).to_be_visible()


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


def test_zooming_in_keeps_a_food_at_the_edge_in_view(cook, page):
    leftmost, *_ = min(cook.site.get("/page/map").json(), key=lambda point: point[1])
    cook.open(f"/explore?ingredient={leftmost}")
    cook.button("Zoom in").click(click_count=3)
    assert page.locator(".frame").evaluate("frame => Math.round(frame.scrollWidth / frame.offsetWidth)") == 8
    assert lit_out_of_view(page) == 0


def test_the_map_brings_highlighted_dots_into_view_and_says_what_has_none(cook, page):
    points = [point for point in cook.site.get("/page/map").json() if point[0] != "lemon"]
    page.route("**/page/map", lambda route: route.fulfill(json=points))
    cook.open("/explore?ingredient=lemon")
    expect(page.locator(".unshown")).to_contain_text("No dot for lemon.")

    cook.enter(SEARCH, "beef")
    expect(page.locator(".frame .lit text")).to_have_text("beef")
    expect(page.locator(".unshown p")).to_be_empty()
    cook.button("Zoom in").click(click_count=4)
    page.locator(".frame").evaluate("frame => frame.scrollBy(frame.scrollLeft > 2000 ? -2000 : 2000, 0)")
    cook.button("Back to beef").click()
    assert lit_out_of_view(page) == 0

    cook.button("spice").click()
    assert page.locator(".frame .lit circle").count() > 5 and lit_out_of_view(page) == 0
