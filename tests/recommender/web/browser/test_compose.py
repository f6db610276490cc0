"""Composing a dish in the browser."""

import re

from playwright.sync_api import expect

from pipelines import run_pipeline

SCRIPT, PICTURE = "<script>alert(1)</script>", "<img src=x onerror=alert(2)>"
ADD = "Add an ingredient"


def test_compose_by_keyboard_then_share_and_undo(cook, page):
    cook.open("/")
    cook.enter(ADD, "apples")
    cook.sees_dish("apple")
    page.keyboard.type("cin")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    best = cook.sees_suggestions(ingredients=["apple", "cinnamon"])[0]
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    expect(cook.button(f"Add {best}")).to_be_focused()
    page.keyboard.press("Enter")
    cook.sees_dish("apple", "cinnamon", best)
    expect(page.get_by_text("Fits the rest least")).to_be_visible()
    cook.back()
    page.reload()
    cook.sees_dish("apple", "cinnamon")
    cook.button("Copy link").click()
    expect(page.get_by_text("Copied").or_(page.get_by_label("The link to copy"))).to_be_visible()


def test_enter_reads_what_was_typed(chef):
    chef.open("/")
    typed = {"apples": "apple", "grapes": "grape", "water": "water", "ice": "ice"}
    for count, text in enumerate(typed, 1):
        chef.enter(ADD, text)
        chef.sees_dish(*list(typed.values())[:count])


def test_the_modes(chef):
    chef.open("/?ingredients=eggplant")
    lists = [chef.sees_suggestions(ingredients="eggplant")]
    for mode in "likely", "surprising":
        chef.button(mode.capitalize()).click()
        lists.append(chef.sees_suggestions(mode, ingredients="eggplant"))
    assert len(set(map(tuple, lists))) == 3
    chef.button("Complete the dish").click()
    rest = chef.sees_suggestions("likely", ingredients="eggplant", together=True, top=4)
    chef.button("Add them all").click()
    chef.sees_dish("eggplant", *rest)


def test_a_swap_keeps_the_amount_and_every_other_line(chef):
    chef.open("/?ingredients=50+g+butter&ingredients=onion&ingredients=50+g+butter")
    chef.button("Substitutes for butter").last.click()
    chef.page.locator(".swap", has_text="margarine").click()
    chef.sees_dish("butter", "onion", "margarine")
    assert chef.address["ingredients"] == ["50 g butter", "onion", "50 g margarine"]


def test_course_ideas_and_a_verdict(chef):
    page = chef.page
    chef.open("/?ingredients=apricot")
    lists = []
    for course in "sweet", "savoury":
        page.get_by_label("Course").select_option(course)
        lists.append(chef.sees_suggestions(ingredients="apricot", course=course))
    assert lists[0] != lists[1]
    expect(page.locator(".suggestions [data-source=model-labelled] .tag").first).to_have_text("model-labelled")
    chef.enter(ADD, "lamb")
    chef.sees_dish("apricot", "lamb")
    chef.press("Ideas")
    expect(page.locator(".ideas li", has_text="Lamb tagine with apricots")).to_contain_text("You would also need")
    chef.enter("Would it work?", "rosemary")
    expect(page.locator(".why .verdict")).to_have_text("A classic pairing")
    amount = chef.asks("how_much", ingredient="rosemary", ingredients=["apricot", "lamb"])
    expect(page.locator(".why .amount")).to_contain_text(amount["range"])
    expect(page.locator(".why .model")).to_contain_text("Cooks’ pairings")


def test_balance(chef):
    page = chef.page
    chef.open("/?ingredients=pork+belly&ingredients=cream&ingredients=cheddar&ingredients=potato")
    page.get_by_text("Taste balance").click()
    expect(page.locator(".balance")).to_contain_text("Needs sour")
    page.locator(".need", has_text="Needs sour").get_by_role("button").first.click()
    expect(page.locator(".balance")).not_to_contain_text("Needs sour")
    page.get_by_label("It tastes").select_option("salty")
    expect(page.locator(".need").first).to_contain_text("Too salty")


def test_a_group_is_left_out_whole(chef):
    chef.open("/?ingredients=mirin&ingredients=clam+juice&top=40")
    for word in "soy", "seafood":
        chef.enter("Leave out", word)
        expect(chef.button(f"Drop {word}")).to_be_visible()
    names = chef.sees_suggestions(ingredients=["mirin", "clam juice"], without=["soy", "seafood"], top=40)
    assert not {"soy sauce", "miso", "tofu", "clam", "shrimp", "dashi"} & set(names)


def test_why_follows_a_diet_that_is_ticked_later(cook, page):
    cook.open("/?ingredients=pear&why=walnut")
    panel = page.get_by_role("dialog")
    expect(panel.get_by_role("button", name="Add walnut")).to_be_visible()
    cook.button("nut-free").click()
    expect(panel).to_contain_text("It is not nut-free")
    expect(panel.get_by_role("button", name="Add walnut")).to_have_count(0)


def test_nothing_but_her_own_act_clears_a_diet(cook, page):
    cook.open("/?ingredients=tomato&diet=vegan&without=garlic&adventurous=0.5&why=basil")
    cook.enter("Leave out", "unobtainium")
    expect(page.get_by_role("alert")).to_contain_text("unobtainium")
    cook.button("Reset the fine-tuning").click()
    expect(page.locator("summary", has_text="Fine-tune")).to_be_focused()
    cook.sees_suggestions(ingredients="tomato", diet="vegan", without="garlic")
    page.locator(".why").get_by_title("Open as a dish").first.click()
    expect(page).not_to_have_url(re.compile("why="))
    assert (cook.address["diet"], cook.address["without"]) == (["vegan"], ["garlic"])


def test_a_double_click_acts_once(cook):
    cook.open("/?ingredients=tomato")
    first = cook.sees_suggestions(ingredients="tomato")[0]
    cook.button(f"Add {first}").dblclick(delay=150)
    cook.sees_suggestions(ingredients=["tomato", first])
    cook.button("Remove tomato").dblclick(delay=150)
    cook.sees_suggestions(ingredients=[first])


def test_three_quick_clicks_remove_three_rows(cook):
    cook.open("/?ingredients=tomato&ingredients=basil&ingredients=onion&ingredients=rice")
    cook.button("Remove tomato").click(click_count=3)
    cook.sees_dish("rice")


def test_a_list_is_corrected_in_place(cook, page):
    cook.open("/")
    cook.enter(ADD, "2 ripe tomatoes, diced, 1 cup unobtainium, 50 g butter")
    expect(page.locator(".dish .food b").first).to_have_text("tomato")
    rated = cook.asks("rate", ingredients=["tomato", "butter"])
    expect(page.locator(".rating")).to_contain_text(f"{rated['rating']:.1f} of 5")
    cook.button("Correct 1 cup unobtainium").click()
    cook.enter("Correct 1 cup unobtainium", "1 cup rice")
    expect(page.locator(".dish > :not(.left-out) .food b")).to_have_text(["tomato", "rice", "butter"])
    expect(page.locator(".dish")).to_contain_text("2 ripe tomatoes, diced")


def test_back_undoes_one_move_of_a_slider(cook, page):
    cook.open("/?ingredients=pear")
    cook.button("nut-free").click()
    page.get_by_text("Fine-tune").click()
    for value in "0.25", "0.5":
        page.get_by_role("slider", name="Adventurous").fill(value)
        expect(page).to_have_url(re.compile(f"adventurous={value}"))
    cook.back()
    expect(page.get_by_role("slider", name="Adventurous")).to_have_value("0.25")
    cook.back()
    assert cook.address == {"ingredients": ["pear"], "diet": ["nut-free"]}


def test_why_keeps_the_model_and_the_evidence_apart(chef):
    page = chef.page
    pair = chef.asks("explain", ingredients="tomato", candidate="basil")["evidence"]["pairs"][0]
    chef.open("/?ingredients=tomato&why=basil")
    expect(page.locator(".why .evidence")).to_contain_text(
        f"{pair['recipes']:,} recipes, {pair['times_chance']:g} times"
    )
    expect(page.locator(".why .evidence")).not_to_contain_text("Of those")
    expect(page.locator(".why .model")).to_contain_text("an estimate, not a count")
    page.get_by_role("link", name="Check these facts").click()
    expect(page.get_by_role("row", name="recipes with both").first).to_contain_text(str(pair["recipes"]))


def test_markup_stays_text(visiting, serving, tmp_path, monkeypatch):
    rows = [f"{name},shelf,{shelf}" for name, shelf in [("pear", "top"), (SCRIPT, PICTURE), ("apple", PICTURE)]]
    (tmp_path / "shelves.csv").write_text("\n".join(["ingredient,attribute,value", *rows]))
    monkeypatch.setattr("pipelines.stages.report.write_report", lambda path, *_: path.touch())
    config = {"embedding": {"dimension": 16, "epochs": 2}, "explicit": {"epochs": 2}}
    run = run_pipeline("starter", out=tmp_path / "run", attributes=tmp_path / "shelves.csv", config=config)
    with serving(run) as site, visiting(site) as cook:
        cook.open(f"/?ingredients=apple&mode=likely&only_untried=true&only=shelf={PICTURE}&why={SCRIPT}")
        expect(cook.page.locator(".suggestions b")).to_have_text([SCRIPT])
        expect(cook.page.locator(".why .evidence")).to_contain_text(PICTURE)
        cook.page.locator(".why h2 a").click()
        expect(cook.page.locator(".entry")).to_contain_text(PICTURE)
        assert not cook.page.locator("main script, main img").count()


def test_errors_say_why_and_can_be_mended(cook, page):
    cook.open("/?ingredients=apple&ingredients=unobtainium")
    cook.sees_suggestions(ingredients="apple")
    expect(page.locator(".summary")).to_have_text("1 line is left out.")
    page.route("**/api/suggest", lambda route: route.abort())
    cook.button("Remove unobtainium").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.unroute("**/api/suggest")
    cook.button("Try again").click()
    cook.sees_suggestions(ingredients="apple")
    cook.paste(ADD, "apple\n" * 4000)
    expect(page.get_by_role("alert")).to_contain_text("Give 20,000 characters at most")


def test_try_again_brings_back_every_part_that_failed(cook, page):
    page.route("**/page/dish", lambda route: route.abort())
    cook.open("/?ingredients=butter&diet=vegan&why=apple")
    page.unroute("**/page/dish")
    cook.button("Try again").click()
    expect(page.locator(".dish .breaks")).to_contain_text("It is not vegan")
    expect(page.get_by_role("dialog")).to_contain_text("Why apple?")


def test_on_a_phone(cook, page):
    cook.open("/?ingredients=tomato&ingredients=butter&diet=vegan", phone=True)
    expect(page.locator(".dish .breaks")).to_contain_text("It is not vegan")
    expect(page.locator(".dish .breaks")).to_be_in_viewport()
    name = cook.sees_suggestions(ingredients=["tomato", "butter"], diet="vegan")[1]
    cook.sees_no_overflow()
    cook.button(f"Why {name}?").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Why {name}?")
    cook.back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    cook.sees_dish("tomato", "butter")
