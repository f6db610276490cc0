from urllib.parse import urlencode

from playwright.sync_api import expect

from pipelines.speed.serving import RUNAWAY

CUISINES = "Which cuisines are there"
ONE, TWO = "SELECT (1 AS ?n) {}", "SELECT (2 AS ?n) {}"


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


def test_rows_never_pass_for_those_of_unrun_text(cook, page):
    cook.open("/query")
    run(page, ONE)
    expect(page.locator("td")).to_have_text(["1"])
    editor(page).fill(TWO)
    expect(page.get_by_text("The rows below are those of the query before it")).to_be_visible()
    expect(cook.button("Download CSV")).to_be_hidden()
    expect(cook.button("Copy link")).to_be_hidden()

    page.reload()
    expect(editor(page)).to_have_value(TWO)
    expect(page.get_by_text("This text has not been run.")).to_be_visible()
    cook.settle()
    expect(page.locator("table")).to_have_count(0)

    cook.button("Back to the query that was run").click()
    expect(editor(page)).to_have_value(ONE)
    expect(cook.button("Download CSV")).to_be_visible()
    expect(page.locator(".drafts code")).to_have_text([TWO])


def test_the_editor_opens_as_she_left_it_and_not_on_an_abandoned_draft(cook, page):
    def leave_and_return():
        page.get_by_role("link", name="Compose").click()
        page.get_by_role("link", name="Query").click()

    cook.open("/query")
    editor(page).fill("ASK { abandoned")
    page.get_by_role("link", name=CUISINES).click()
    run(page, ONE)
    expect(page.locator("td")).to_have_text(["1"])
    leave_and_return()
    expect(editor(page)).to_have_value(ONE)
    editor(page).fill(TWO)
    leave_and_return()
    expect(editor(page)).to_have_value(TWO)
    expect(page.locator(".drafts code")).to_have_text(["ASK { abandoned"])


def test_on_a_phone_a_question_shows_its_result_and_a_pack_says_what_it_holds(chef):
    page = chef.page
    chef.open("/query", phone=True)
    page.get_by_text("Questions to start from").click()
    expect(page.locator(".lacking", has_text="Which recipes")).to_contain_text("holds the totals of its recipes")
    expect(page.locator(".lacking", has_text=CUISINES)).to_have_count(0)
    page.get_by_role("link", name=CUISINES).click()
    expect(page.locator("td").first).to_be_in_viewport()
    chef.sees_no_overflow()


def test_on_a_phone_no_figure_of_a_check_is_cut_off(cook, page):
    sparql = cook.asks("explain", ingredients=["strawberry", "cream"], candidate="cinnamon")["evidence"]["sparql"]
    cook.open(f"/query?{urlencode({'sparql': sparql})}", phone=True)
    expect(page.locator("td.figure").first).to_be_in_viewport(ratio=1)
    assert page.locator(".scroller").evaluate("table => table.scrollWidth <= table.clientWidth")
