import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.released import DATA
from tests.web.pages import HURRY, UNPAINTED
from tests.web.support import Server

HERE = Path(__file__).parent
PATIENCE = 60_000  # Milliseconds. The server alone gives a bot 30 seconds to think.

# A page that a test is done with hears no more, stores no more, and leaves nothing stored.
LEAVE = """() => {
    if (window.line) Object.assign(line, { onmessage: null, onclose: null }).close();
    Storage.prototype.setItem = () => {};
    localStorage.clear();
}"""

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def server(request, tmp_path_factory):
    """It has each module's `TABLES`: games, perhaps with names, by their tokens' stem."""
    server = Server(tmp_path_factory.mktemp("web"), "--allow-host", "Cards.example")
    shutil.copytree(DATA / "0.3.0/tables", server.folder, dirs_exist_ok=True)
    for module in {item.module for item in request.session.items if item.path.parent == HERE}:
        for token, game in getattr(module, "TABLES", {}).items():
            server.lay(token, *(game if isinstance(game, tuple) else [game]))
    server.start()
    yield server
    server.kill()
    assert "Traceback" not in server.printed()


@pytest.fixture(scope="package")
def browser(unavailable):
    # The headless shell has no windows to draw, and so takes far less time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        unavailable("chromium is not on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
    # No test runs Python in the browser for long enough to repay optimising its WebAssembly.
    quiet += ["--js-flags=--liftoff-only"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="package")
def tabs(browser):
    """Opening a tab is slow, so the tests share them."""
    return []


@pytest.fixture
def visit(browser, server, tabs):
    """Open an address in a browser of its own. It must load nothing else and raise no error."""
    problems, used = [], []

    def visit(address="", size=(360, 640), haste=1000, page=None, motion="reduce"):
        if page is None:
            if len(used) == len(tabs):
                tabs.append(new_tab(browser, server))
            used.append(page := tabs[len(used)])
            page.problems = problems
        page.emulate_media(reduced_motion=motion)
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.evaluate("(haste) => { name = haste; }", haste)
        # A query that is always new makes it load, even if only the token differs.
        page.visits += 1
        query, _, token = address.removeprefix(server.url).partition("#")
        page.goto(f"{server.url}?{page.visits}&{query}#{token}")
        # Its scripts are still starting when it counts as loaded.
        page.locator("#table" if token else "#setup").wait_for()
        return page

    yield visit
    for page in used:
        page.evaluate(LEAVE)
    assert problems == []


def new_tab(browser, server):
    page = browser.new_page(locale="en-GB")
    page.set_default_timeout(PATIENCE)
    page.problems, page.visits = [], 0
    page.goto(f"{server.url}style.css")
    page.on("pageerror", lambda error: page.problems.append(error))
    # Its security policy refuses whatever would come from elsewhere, and says so here.
    page.on("console", lambda said: "Security Policy" in said.text and page.problems.append(said))
    page.add_init_script(HURRY + UNPAINTED)
    # Its connection is kept in `line`, for a test to break.
    page.add_init_script("""
        WebSocket = class extends WebSocket { constructor(url) { window.line = super(url); } };
    """)
    return page
