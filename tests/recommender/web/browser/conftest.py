"""A real browser on a real server: Chromium, or Firefox with MIREPOIX_BROWSER=firefox."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAMS = {"chromium": ("chromium", "chromium-browser", "google-chrome"), "firefox": ("firefox", "firefox-esr")}
DESKTOP, PHONE = {"width": 1400, "height": 900}, {"width": 360, "height": 740}


class Cook:
    """The page, with the things that a cook does to it."""

    def __init__(self, page, site):
        self.page, self.site = page, site

    def open(self, address, phone=False):
        if phone:
            self.page.set_viewport_size(PHONE)
        self.page.goto(address)
        self.settle()

    def settle(self):
        expect(self.page.locator("[aria-busy], .loading")).to_have_count(0)

    def back(self):
        before = self.page.evaluate("history.state.id")
        self.page.evaluate("history.back()")
        self.page.wait_for_function("id => history.state.id !== id", arg=before)
        self.settle()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True)

    def enter(self, label, text):
        self.field(label).fill(text)
        self.page.keyboard.press("Enter")

    def open_recipe(self, text, phone=False, **parameters):
        self.open(f"/recipe?{urlencode({'text': text, **parameters}, doseq=True)}", phone)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def paste(self, label, text):
        self.field(label).evaluate(
            """(field, text) => {
              const clipboardData = new DataTransfer();
              clipboardData.setData("text", text);
              field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
            }""",
            text,
        )

    def saves(self, button):
        """The name and the text of the file that a button downloads."""
        with self.page.expect_download() as saving:
            self.button(button).click()
        return saving.value.suggested_filename, saving.value.path().read_text(encoding="utf-8-sig")

    @property
    def address(self):
        return parse_qs(urlsplit(self.page.evaluate("location.href")).query)

    def asks(self, route, **question):
        return self.site.post(f"/api/{route}", json=question).raise_for_status().json()

    def sees_dish(self, *names):
        expect(self.page.locator(".dish .food b")).to_have_text(list(names))

    def sees_lines(self, *texts):
        expect(self.page.locator(".ingredients .text")).to_have_text(list(texts))
        self.settle()

    def sees_suggestions(self, mode="classic", **question):
        """The page lists what the API gives for this question."""
        names = [item["ingredient"] for item in self.asks("suggest", mode=mode, **question)["suggestions"]]
        assert names
        expect(self.page.locator(".suggestions .take b")).to_have_text(names)
        self.settle()
        return names

    def sees_no_overflow(self):
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.fixture(scope="package")
def browser():
    kind = os.environ.get("MIREPOIX_BROWSER", "chromium")
    path = next(filter(None, map(shutil.which, PROGRAMS[kind])), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"These tests need {kind} on the PATH.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        # This channel drives an ordinary Firefox, by WebDriver BiDi.
        browser = playwright[kind].launch(executable_path=path, channel="moz-firefox" if kind == "firefox" else None)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def site(browser, serving, starter_run, rating_run):
    with serving(starter_run, rating_run) as client:
        yield client


@pytest.fixture(scope="package")
def larder_site(browser, serving):
    with serving("larder") as client:
        yield client


@pytest.fixture
def visiting(browser):
    """Gives a cook at a site. Her page must throw nothing, break no policy, open no alert and call no other site."""

    @contextmanager
    def visit(site):
        page, faults = browser.new_page(base_url=site.url, viewport=DESKTOP), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda message: "Security Policy" in message.text.replace("-", " ") and faults.append(message.text),
        )
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: site.url in request.url or faults.append(request.url))
        try:
            yield Cook(page, site)
        finally:
            page.close()
        assert not faults

    return visit


@pytest.fixture
def cook(visiting, site):
    with visiting(site) as cook:
        yield cook


@pytest.fixture
def chef(visiting, larder_site):
    """A cook at the shipped larder."""
    with visiting(larder_site) as cook:
        yield cook


@pytest.fixture
def page(cook):
    return cook.page
