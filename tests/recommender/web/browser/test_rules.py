"""Her things in the browser, a link's own rules, and what narrows a list."""

from playwright.sync_api import expect


def test_her_diet_and_her_list_are_there_tomorrow(cook, page):
    cook.open("/?ingredients=tomato")
    cook.press("vegan")
    page.locator("summary", has_text="What I have").click()
    cook.enter("What I have", "onions, basil, butter, unobtainium")
    expect(page.get_by_role("alert")).to_contain_text("“unobtainium”")
    have = ["onion", "basil", "butter"]
    assert set(cook.sees_suggestions(ingredients="tomato", diet="vegan", among=have)) == {"onion", "basil"}

    cook.open("/")
    assert cook.address == {"diet": ["vegan"], "among": have}
    page.locator("summary", has_text="What I have").click()
    page.get_by_role("switch").uncheck()
    cook.open("/")
    assert cook.address == {"diet": ["vegan"]}
    page.locator("summary", has_text="What I have").click()
    cook.press("Drop butter")
    page.get_by_role("switch").check()
    assert cook.address == {"diet": ["vegan"], "among": ["onion", "basil"]}


def test_a_link_shows_its_own_rules_and_leaves_hers(cook, page):
    cook.open("/")
    cook.press("nut-free")
    cook.open("/?ingredients=pear&diet=vegan")
    expect(page.locator(".borrowed")).to_contain_text("own rules: vegan. Yours are kept, and not applied: nut-free.")
    cook.press("gluten-free")
    cook.back()
    cook.press("Use mine")
    assert cook.address["diet"] == ["nut-free"]
    cook.back()
    cook.open("/")
    assert cook.address == {"diet": ["nut-free"]}
    expect(page.locator(".borrowed")).to_have_count(0)

    cook.open("/?ingredients=pear&without=garlic")
    cook.press("Keep these in place of mine")
    cook.open("/")
    assert cook.address == {"without": ["garlic"]}


def test_what_narrows_a_list_is_lifted_beside_it_on_a_phone(cook, page):
    cook.open("/?ingredients=tomato&among=basil&among=onion&without=garlic&only_category=herb", phone=True)
    assert cook.sees_suggestions(ingredients="tomato", among=["basil", "onion"], only_category="herb") == ["basil"]
    cook.sees_no_overflow()
    for limit in "only what I have (2 foods)", "only herb", "no garlic":
        cook.press(f"Lift {limit}")
    cook.sees_suggestions(ingredients="tomato")
    expect(page.locator(".advice")).to_be_focused()


def test_a_word_left_in_the_field_is_applied_or_refused(cook, page):
    cook.open("/?ingredients=tomato")
    cook.field("Leave out").fill("garlic")
    page.keyboard.press("Tab")
    expect(cook.button("Lift no garlic")).to_be_visible()
    cook.field("Leave out").fill("unobtainium")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("Not applied.")
    assert cook.address["without"] == ["garlic"]
