"""The main flows, in Chromium."""

import os
import re
import shutil
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from pipelines import run_pipeline
from pipelines.speed.serving import RUNAWAY

SCRIPT, PICTURE = "<script>alert(1)</script>", "<img src=x onerror=alert(2)>"
PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("These tests need chromium on the PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def site(browser, serving, rating_run, tmp_path_factory):
    """The starter set with a user's attribute type, and an untried ingredient whose name and season are markup."""
    folder = tmp_path_factory.mktemp("web")
    seasons = {"pear": "autumn", "walnut": "autumn", "basil": "summer", "tomato": "summer", SCRIPT: PICTURE}
    rows = [f"{name},season,{season}" for name, season in [*seasons.items(), ("apple", PICTURE)]]
    (folder / "seasons.csv").write_text("\n".join(["ingredient,attribute,value", *rows]))
    config = {"embedding": {"dimension": 16, "epochs": 4}, "explicit": {"epochs": 4}}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pipelines.stages.report.write_report", lambda path, *_: path.touch())
        run = run_pipeline("starter", out=folder / "run", attributes=folder / "seasons.csv", config=config)
    with serving(run, rating_run) as client:
        yield client


@pytest.fixture
def page(browser, site):
    """A page that must throw nothing, break no policy, open no alert and ask for nothing elsewhere."""
    page, faults = browser.new_page(base_url=site.url, viewport={"width": 1400, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: site.url in request.url or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pick(page, label, text):
    page.get_by_role("combobox", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")


def expect_dish(page, *names):
    expect(page.locator(".dish > li > a")).to_have_text(list(names))


def expect_suggestions(page, site, **question):
    """The page lists what the API gives for this question."""
    names = [item["ingredient"] for item in site.post("/api/suggest", json=question).json()["suggestions"]]
    assert names
    expect(page.locator(".suggestions b")).to_have_text(names)
    return names


def test_compose_by_keyboard_then_share_and_undo(page, site):
    page.goto("/")
    expect(page.get_by_role("heading", level=1)).to_have_text("What is on your board?")
    pick(page, "Add an ingredient", "appl")
    page.keyboard.type("c")
    second = page.get_by_role("listbox").get_by_role("option").nth(1).locator("span").last.inner_text()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    best = expect_suggestions(page, site, ingredients=["apple", second])[0]
    button(page, f"Add {best}").first.press("Enter")
    expect_suggestions(page, site, ingredients=["apple", second, best])
    expect(page.locator(".take").first).to_be_focused()
    expect(page.get_by_text("Fits the rest least")).to_be_visible()
    assert parse_qs(urlsplit(page.url).query) == {"ingredients": ["apple", second, best]}
    page.go_back()
    page.reload()
    expect_dish(page, "apple", second)


def test_paste_substitute_complete_and_rate(page, site):
    page.goto("/")
    button(page, "Paste a recipe").click()
    page.get_by_label("A recipe’s ingredients").fill("2 ripe tomatoes, diced\n50 g butter\n1 cup unobtainium")
    button(page, "Add these").click()
    expect_dish(page, "tomato", "butter")
    expect(page.locator(".reading")).to_contain_text("Left out unobtainium")
    rated = site.post("/api/rate", json={"ingredients": ["tomato", "butter"]}).json()
    expect(page.locator(".rating")).to_contain_text(f"{rated['rating']:.1f} of 5")
    expect(page.locator(".rating")).to_contain_text(rated["caveat"])

    other = site.get("/api/substitute?ingredient=butter&recipe=tomato").json()["substitutes"][0]["ingredient"]
    button(page, "Substitutes for butter").click()
    page.locator(".swaps > button").first.click()
    expect_dish(page, "tomato", other)
    button(page, "Complete the dish").click()
    rest = expect_suggestions(page, site, ingredients=["tomato", other], together=True, top=4)
    button(page, "Add them all").click()
    expect_dish(page, "tomato", other, *rest)


def test_controls_and_a_users_attribute(page, site):
    cuisine = site.get("/page/run").json()["cuisines"][0]
    question = {"ingredients": "butter", "diet": "vegan", "without": "onion", "cuisine": cuisine, "adventurous": 0.5}
    page.goto("/?ingredients=butter")
    button(page, "vegan").click()
    pick(page, "Leave out", "onion")
    page.get_by_label("Lean toward").select_option(cuisine)
    page.get_by_role("slider", name="Adventurous").fill("0.5")
    page.get_by_text("Weights", exact=True).click()
    page.get_by_role("slider", name="Season").fill("3")
    expect(page).to_have_url(re.compile("weights=season%3D3"))
    expect_suggestions(page, site, **question, weights={"season": 3})
    expect(page.locator(".warning")).to_contain_text("butter, which is not vegan")
    expect(page.locator(".remarks")).to_contain_text("no allergy guarantee")

    page.get_by_text("Only suggest").click()
    pick(page, "Only season", "aut")
    expect(page.locator(".suggestions b")).to_have_text([re.compile("^(pear|walnut)$")] * 2)
    page.reload()
    expect(page.get_by_role("slider", name="Season")).to_have_value("3")
    button(page, "Reset the controls").click()
    expect_suggestions(page, site, ingredients="butter")


def test_why_keeps_the_model_and_the_evidence_apart(page, site):
    why = site.get("/api/explain?ingredients=basil&candidate=clove").json()
    molecule = why["evidence"]["pairs"][0]["molecules"][0]
    page.goto("/?ingredients=basil&why=clove")
    model, evidence = page.locator(".why .model"), page.locator(".why .evidence")
    expect(model.get_by_role("row", name="Molecules")).to_contain_text(f"{why['attention']['flavorMolecule']:.0%}")
    expect(model).to_contain_text("is not learned")
    expect(evidence.locator(".paths")).to_contain_text(molecule["name"])
    expect(evidence.locator(".lines").first).to_contain_text(molecule["flavours"][0])
    evidence.get_by_role("link", name="Check these facts").click()
    expect(page.get_by_role("cell", name=molecule["name"], exact=True)).to_be_visible()
    page.get_by_role("link", name="Compose").click()
    expect_dish(page, "basil")


def test_explore(page):
    page.goto("/explore")
    page.locator(".frame a[href='/explore?ingredient=clove'] circle").dispatch_event("click")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Clove")
    page.locator(".entry").get_by_role("link", name="eugenol", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("eugenol")
    expect(page.locator(".frame .lit[href='/explore?ingredient=clove']")).to_have_count(1)
    pick(page, "Find an ingredient or a molecule", "unobtainium")
    expect(page.get_by_role("alert")).to_contain_text("Unknown ingredient")


def test_query_download_mistake_and_stop(page):
    page.goto("/query")
    page.get_by_role("link", name="Which cuisines are there").click()
    expect(page.get_by_role("columnheader")).to_have_text(["cuisine", "recipes"])
    with page.expect_download() as download:
        button(page, "Download CSV").click()
    lines = download.value.path().read_text("utf-8-sig").splitlines()
    assert lines[0] == "cuisine,recipes" and len(lines) == page.get_by_role("row").count()
    page.get_by_label("SPARQL query").fill("SELECT ?x {")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("alert")).to_contain_text("line 1")
    page.get_by_label("SPARQL query").fill(RUNAWAY)
    button(page, "Run").click()
    button(page, "Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()


def test_markup_stays_text(page):
    page.goto("/?ingredients=apple&only_untried=true&only=season=" + PICTURE)
    expect(page.locator(".suggestions b")).to_have_text([SCRIPT])
    expect(page.locator(".suggestions .mark")).to_have_text("untried")
    expect(page.locator(".why .evidence")).to_contain_text(PICTURE)
    page.locator(".take").click()
    expect_dish(page, "apple", SCRIPT)
    expect(page.locator(".remarks")).to_contain_text("Nothing passes these filters")
    assert not page.locator("main script, main img").count()
    page.locator(".dish a").last.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(SCRIPT)
    expect(page.locator(".entry dl")).to_contain_text(PICTURE)
    assert not page.locator("main script, main img").count()


def test_errors_say_why_and_can_be_mended(page, site):
    page.goto("/?ingredients=apple&ingredients=unobtainium")
    expect(page.get_by_role("alert")).to_contain_text("Unknown ingredient 'unobtainium'")
    page.route("**/api/suggest?*", lambda route: route.abort())
    button(page, "Remove unobtainium").click()
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    page.unroute("**/api/suggest?*")
    button(page, "Try again").click()
    expect_suggestions(page, site, ingredients="apple")


def test_on_a_phone(page, site):
    page.set_viewport_size(PHONE)
    for address, content in ("/explore?ingredient=basil", ".frame svg"), ("/query?named=licences", "td"):
        page.goto(address)
        expect(page.locator(content).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.goto("/?ingredients=tomato")
    name = expect_suggestions(page, site, ingredients="tomato")[1]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    expect(page.get_by_role("dialog")).to_be_hidden()
    button(page, f"Why {name}?").click()
    expect(page.get_by_role("dialog")).to_contain_text(f"Why {name}?")
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(button(page, f"Why {name}?")).to_be_focused()
