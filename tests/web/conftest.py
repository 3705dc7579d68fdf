import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web.pages import HURRY
from tests.web.support import Server

PATIENCE = 60_000  # Milliseconds. The server alone gives a bot 30 seconds to think.

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def server(request, tmp_path_factory):
    """It starts with the module's `TABLES`: games, perhaps with names, by their tokens' stem."""
    server = Server(tmp_path_factory.mktemp("web"), "--allow-host", "Cards.example")
    for token, game in getattr(request.module, "TABLES", {}).items():
        server.lay(token, *(game if isinstance(game, tuple) else [game]))
    server.start()
    yield server
    server.kill()
    assert "Traceback" not in server.printed()


@pytest.fixture(scope="module")
def browser(unavailable):
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        unavailable("chromium is not on PATH")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture(scope="module")
def tabs(browser):
    """Opening a tab is slow, so the tests of a module share them."""
    return []


@pytest.fixture
def visit(browser, server, tabs):
    """Open an address in a browser of its own. It must load nothing else and raise no error."""
    problems, used = [], []

    def visit(address="", size=(360, 640), haste=1000, page=None):
        if page is None:
            if len(used) == len(tabs):
                tabs.append(new_tab(browser, server))
            used.append(page := tabs[len(used)])
            page.problems, page.received = problems, []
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
        page.goto(f"{server.url}style.css")
        page.evaluate("localStorage.clear()")
    assert problems == []


def new_tab(browser, server):
    page = browser.new_page(locale="en-GB")
    page.set_default_timeout(PATIENCE)
    page.problems, page.visits = [], 0
    page.goto(f"{server.url}style.css")
    page.on("websocket", lambda ws: ws.on("framereceived", lambda m: page.received.append(m)))
    page.on("pageerror", lambda error: page.problems.append(error))
    page.on("request", lambda r: r.url.startswith(server.url) or page.problems.append(r.url))
    page.add_init_script(HURRY)
    # Its connection is kept in `line`, for a test to break.
    page.add_init_script("""
        WebSocket = class extends WebSocket { constructor(url) { window.line = super(url); } };
    """)
    return page
