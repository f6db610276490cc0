"""Working on a recipe in the browser, and the allergen table for a sheet of dishes."""

import csv
import json

from playwright.sync_api import expect

PASTRY = ["200 g plain flour", "100 g butter"]
FILLING = ["100 g butter", "100 g sugar", "2 eggs", "3 pears"]
TART = "\n".join(["Pear tart", "Serves 4", "", "For the pastry", *PASTRY, "For the filling", *FILLING])
MENU = 'name,ingredients\n<b>Satay</b>,"chicken, peanut butter"\n=Sorbet,"mango, sugar"\nPie,unobtainium\n'


def test_a_pasted_recipe_gets_its_own_view_and_a_list_does_not(chef):
    page = chef.page
    chef.open("/")
    chef.paste("Add an ingredient", "lamb\nmint")
    chef.sees_dish("lamb", "mint")
    chef.paste("Add an ingredient", TART)
    chef.sees_lines(*PASTRY, *FILLING)
    expect(page.locator(".paper :is(h1, h2)")).to_have_text(["Pear tart", "For the pastry", "For the filling"])
    expect(page.locator(".findings [data-status=contains] b")).to_have_text(["gluten and wheat", "egg", "dairy"])

    chef.button("3 pears").click()
    page.get_by_label("Edit this line").fill("50 g walnuts")
    page.keyboard.press("Enter")
    expect(chef.button("50 g walnuts")).to_be_focused()
    expect(page.locator(".findings [data-status=contains]").last).to_contain_text("nut50 g walnuts")
    chef.settle()
    chef.button("Add a line").first.click()
    page.keyboard.type("1 tbsp water")
    page.keyboard.press("Tab")
    chef.sees_lines(*PASTRY, "1 tbsp water", *FILLING[:3], "50 g walnuts")
    chef.back()
    chef.back()
    chef.sees_lines(*PASTRY, *FILLING)


def test_a_swap_changes_its_own_line_and_keeps_the_amount(chef):
    chef.open_recipe(TART, servings=8)
    chef.sees_lines("400 g plain flour", "200 g butter", "200 g butter", "200 g sugar", "4 eggs", "6 pears")
    chef.button("Swap 200 g butter").last.click()
    chef.page.locator(".swap", has_text="200 g margarine").click()
    chef.sees_lines("400 g plain flour", "200 g butter", "200 g margarine", "200 g sugar", "4 eggs", "6 pears")


def test_scaling_and_taking_it_elsewhere(chef):
    page = chef.page
    chef.open_recipe("Shortbread\nServes 4\n12 oz flour\n8 oz butter")
    chef.button("Less").click(click_count=2)
    chef.sees_lines("6 oz flour", "4 oz butter")
    chef.press("Metric")
    expect(page.locator(".ingredients .text").first).to_have_text("170 g flour")
    name, text = chef.saves("Save as JSON-LD")
    saved = json.loads(text)
    assert (name, saved["recipeYield"], saved["recipeIngredient"][0]) == ("Shortbread.json", "Serves 2", "170 g flour")
    page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text; }; null")
    chef.press("Copy text")
    assert page.evaluate("copied").startswith("Shortbread\nServes 2\n170 g flour\n")
    page.emulate_media(media="print")
    expect(page.locator(".ingredients")).to_be_visible()
    expect(page.locator("nav:visible, .scaling:visible, .exports:visible, .round:visible")).to_have_count(0)


def test_adapting_says_honestly_whether_it_passes_on_a_phone(chef):
    page = chef.page
    chef.open_recipe(f"{TART}\n1 tbsp unobtainium", phone=True, diet="dairy-free")
    expect(page.locator(".ingredients .breach")).to_have_count(3)
    chef.sees_no_overflow()
    chef.press("Adapt the recipe")
    expect(page.locator(".outcome")).to_have_text("Does not pass your rules: dairy-free. 1 line could not be replaced.")
    chef.sees_no_overflow()

    chef.open_recipe(TART, diet="dairy-free", without="unobtainium", adapt="true")
    expect(page.locator(".outcome")).to_contain_text("Does not pass")
    chef.press("Lift no unobtainium")
    expect(page.locator(".outcome")).to_have_text("Passes your rules: dairy-free.")
    expect(page.locator(".comparison del")).to_have_text(["100 g butter"] * 2)
    first, second = page.locator(".comparison ins").all_text_contents()
    chef.press("Use this version")
    chef.sees_lines(PASTRY[0], first, second, *FILLING[1:])
    expect(page.locator(".ingredients .breach")).to_have_count(0)


def test_a_bare_list_gains_a_title_and_a_yield(chef):
    page = chef.page
    chef.open("/?ingredients=lamb&ingredients=apricot")
    page.get_by_role("link", name="Open as a recipe").click()
    chef.sees_lines("lamb", "apricot")
    chef.button("Add a title").click()
    page.keyboard.type("Lamb stew\n")
    expect(page.locator(".paper h1")).to_have_text("Lamb stew")
    page.get_by_label("It serves").fill("4")
    page.keyboard.press("Enter")
    expect(page.locator(".yield")).to_have_text("Serves 4")
    chef.sees_lines("lamb", "apricot")


def test_a_slip_shows_under_its_line(chef):
    chef.open_recipe(f"{TART}\n4 tbsp salt")
    expect(chef.page.locator(".ingredients li:has(.slip) .text")).to_have_text(["4 tbsp salt"])
    expect(chef.page.locator(".levels .high b").first).to_have_text("Salt")


def test_nutrition_and_her_prices(chef):
    page = chef.page
    chef.open_recipe("Serves 2\n200 g sugar\n100 g butter")
    # USDA has 387 kcal for 100 g of sugar, and 717 for butter.
    expect(page.locator("[data-nutrient=kcal] td").last).to_have_text("1,491 kcal")
    page.get_by_text("Your price list").click()
    page.get_by_label("Your price list").fill("ingredient,price,unit\nsugar,£2,kg\nbutter,£2.50,250 g")
    chef.button("Use these prices").click()
    expect(page.locator(".sums span")).to_have_text(["£0.70 a serving", "£1.40 in all"])
    page.get_by_label("Your price list").fill("nothing of the kind")
    chef.button("Use these prices").click()
    expect(page.get_by_role("alert")).to_be_visible()
    chef.open_recipe("500 g sugar\n1 egg")
    expect(page.locator(".sums span")).to_have_text(["at least £1.00 in all"])


def test_a_dropped_sheet_gives_its_allergen_table(chef):
    page = chef.page
    chef.open("/", phone=True)
    page.evaluate(
        """(text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "menu.csv"));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        MENU,
    )
    expect(page.locator(".grid tbody th")).to_have_text(["<b>Satay</b>", "=Sorbet", "Pie"])
    expect(page.get_by_role("row", name="Satay").get_by_role("img", name="contains")).to_have_count(1)
    expect(page.get_by_role("row", name="Pie").get_by_role("img", name="unknown")).to_have_count(15)
    chef.sees_no_overflow()
    rows = csv.DictReader(chef.saves("Save as CSV")[1].splitlines())
    assert {row["dish"]: row["peanut"] for row in rows} == {
        "<b>Satay</b>": "contains",
        "'=Sorbet": "none",
        "Pie": "unknown",
    }

    def choose(content):
        page.locator("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})

    choose(b"x" * 1_000_001)
    expect(page.get_by_role("alert")).to_contain_text("a.csv is over 1 MB")
    choose("name,ingredients\nCrème brûlée,cream\n".encode("cp1252"))
    expect(page.get_by_role("alert")).to_contain_text("--encoding")
    page.get_by_label("Encoding").fill("cp1252")
    page.keyboard.press("Enter")
    expect(page.locator(".grid tbody th")).to_have_text(["Crème brûlée"])
