import re

from playwright.sync_api import expect

from pipelines.speed.serving import RUNAWAY

CUISINES = "Which cuisines are there"


def editor(page):
    return page.get_by_label("SPARQL query")


def run(page, sparql):
    editor(page).fill(sparql)
    page.keyboard.press("Control+Enter")


def test_the_download_has_the_rows_of_the_table(cook, page):
    cook.open("/query")
    run(page, "SELECT (STRUUID() AS ?id) ?n ?text { VALUES (?n ?text) { (1234567.5 'β') (2 '=1') } }")
    expect(page.locator("td:nth-child(2)")).to_have_text(["1234567.5", "2"])
    first, second = page.locator("td:first-child").all_inner_texts()
    with page.expect_download() as download:
        cook.button("Download CSV").click()
    assert download.value.suggested_filename == "results.csv"
    assert download.value.path().read_bytes().decode().splitlines() == [
        "\ufeffid,n,text",
        f"{first},1234567.5,β",
        f"{second},2,'=1",
    ]


def test_unrun_text_outlasts_a_reload_a_named_question_and_back(cook, page):
    draft = "SELECT ?half { ?written"
    cook.open("/query?named=licences")
    editor(page).fill(draft)
    page.reload()
    expect(editor(page)).to_have_value(draft)
    page.get_by_role("link", name=CUISINES).click()
    expect(page.get_by_role("columnheader")).to_have_text(["cuisine", "recipes"])
    editor(page).fill("ASK { second")
    cook.back()
    expect(editor(page)).to_have_value(draft)
    cook.button("Bring back").click()
    expect(editor(page)).to_have_value("ASK { second")
    expect(page.locator(".drafts")).to_contain_text(draft)


def test_mistakes_are_named_and_try_again_runs_the_new_text_with_a_stop(cook, page):
    cook.open("/query")
    run(page, 'SELECT ?x {\n  ?x rdfs:label "apple .\n  ?x a mp:Ingredient .\n}\nLIMIT 1')
    expect(page.get_by_role("alert")).to_contain_text("line 2")
    run(page, "INSERT DATA { broken")
    expect(page.get_by_role("alert")).to_contain_text("read-only")
    editor(page).fill(RUNAWAY)
    cook.button("Try again").click()
    cook.button("Stop").click()
    expect(page.get_by_text("Stopped.")).to_be_visible()
    assert cook.address == {"sparql": [RUNAWAY]}


def test_a_query_too_long_for_a_link_leaves_no_other_link(cook, page):
    long = f"SELECT (STRLEN('{'é' * 10_000}') AS ?letters) {{}}"
    cook.open("/query?named=licences")
    run(page, long)
    expect(page.locator("td")).to_have_text(["10000"])
    assert cook.address == {}
    expect(page.get_by_text("too long for a link")).to_be_visible()
    expect(cook.button("Copy link")).to_be_hidden()
    page.reload()
    expect(editor(page)).to_have_value(long)


def test_on_a_phone_a_question_shows_its_result_and_says_what_the_run_lacks(cook, page):
    def without_parts(route):
        run = route.fetch().json()
        next(query for query in run["queries"] if query["name"] == "made-with")["lacks"] = "compound ingredients"
        route.fulfill(json=run)

    page.route("**/page/run", without_parts)
    cook.open("/query", phone=True)
    page.get_by_text("Questions to start from").click()
    expect(page.get_by_role("link", name="Which compound ingredients")).to_contain_text("has no compound ingredients")
    expect(page.get_by_role("link", name=CUISINES)).not_to_have_class(re.compile("lacking"))
    page.get_by_role("link", name=CUISINES).click()
    expect(page.locator("td").first).to_be_in_viewport()
    cook.sees_no_overflow()
