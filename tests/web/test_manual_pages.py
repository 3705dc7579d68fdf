"""The manual's table and editor in Chromium, served as plain files from a sub-path."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from shutil import which
from threading import Thread
from types import MappingProxyType
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import trickrules as tr
from tests.support import ROOT
from tests.web.pages import HURRY, UNPAINTED, at_step, button, cards, click_card, out_of_sight
from tools.play.build import build

WHIST = (ROOT / "examples/whist.py").read_text("utf-8")
LOADING = 120_000  # Milliseconds, on a busy machine.


class Handler(SimpleHTTPRequestHandler):
    faults = MappingProxyType({})  # What is wrong with some files, by their names.

    def do_GET(self):
        fault = self.faults.get(self.path.split("/")[-1])
        if not fault:
            super().do_GET()
            return
        self.send_response(404 if fault == "missing" else 200)
        self.send_header("Content-Length", "99" if fault == "cut short" else "4")
        self.end_headers()
        self.wfile.write(b"oops")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def address(tmp_path_factory, unavailable):
    if not which("npm"):
        unavailable("npm is not on PATH")
    root = tmp_path_factory.mktemp("host")
    build(root / "some/manual/play")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root)) as host:
        Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/some/manual/play/"
        host.shutdown()


@pytest.fixture
def page(browser, address):
    """A phone. It must ask for nothing outside `play/`, and raise no error."""
    phone = {"width": 375, "height": 667}
    context = browser.new_context(locale="en-GB", viewport=phone, reduced_motion="reduce")
    context.set_default_timeout(LOADING)
    context.add_init_script(HURRY + UNPAINTED)
    page, asked, errors = context.new_page(), [], []
    page.errors = errors
    context.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert f"{address}worker.js" in asked
    assert [each for each in asked if not each.startswith((address, "data:", "blob:"))] == []
    assert errors == []


def saved_table(page, path):
    button(page, "Score").click()
    with page.expect_download() as download:
        page.locator("#save").click()
    download.value.save_as(path)
    return tr.load_table(path)


def test_a_failed_download_is_named_and_then_a_match_is_played_saved_and_opened(
    page, address, tmp_path, monkeypatch
):
    """One test, since each start of Python takes seconds."""
    faults = {"pyodide.js": "missing", "library.zip": "cut short", "pyodide.asm.wasm": "garbled"}
    monkeypatch.setattr(Handler, "faults", dict(faults))
    page.goto(f"{address}?game=spades")
    for file in faults:
        expect(page.locator("#loading [role=alert]")).to_contain_text(f"What failed: {file}")
        del Handler.faults[file]
        button(page, "Try again").click()
    page.errors.clear()  # The failures were thrown in the worker too.

    expect(page.get_by_role("progressbar")).to_be_visible()
    page.locator("#level").select_option("easy")
    assert page.locator("#game").input_value() == "spades"
    (tmp_path / "bad.json").write_text("<b>no record</b>")
    page.locator("#open input").set_input_files(tmp_path / "bad.json")
    expect(page.locator("#not-opened")).to_contain_text("JSON")
    page.locator("#deal").click()
    at_step(page, 3)  # Seat 0 deals, and so bids last.
    assert out_of_sight(page, "#moves button") == []
    page.locator('#moves [value="bid 3"]').click()
    at_step(page, 7)
    hand = cards(page, ".hand")
    table = saved_table(page, tmp_path / "match.json")
    assert (table.game.step, str(table.game.actions[3]), table.level) == (7, "bid 3", "easy")
    assert {*map(str, table.game.view(0).zone("hand", 0).cards)} == {*hand}

    page.goto(f"{address}?language=ja")
    expect(page.locator("#links h3")).to_have_text("スペード", timeout=LOADING)
    page.locator("#open input").set_input_files(tmp_path / "match.json")
    at_step(page, 7)
    assert cards(page, ".hand") == hand
    expect(page.locator("#prompt")).to_contain_text("あなたの番です")


def test_an_edited_rule_book_is_stopped_played_checked_and_kept(page, address):
    page.goto(f"{address}edit.html?source={quote('print(1)')}#print(2)")
    source, outcome = page.locator("#source"), page.locator("#outcome")
    expect(source).to_have_value(WHIST)

    source.fill('print("<i>looping</i>")\nwhile True: pass')
    page.locator("#play").click()
    expect(page.locator("#printed")).to_have_text("<i>looping</i>", timeout=LOADING)
    page.locator("#stop").click()
    expect(outcome).to_have_text("Stopped.")

    source.fill(WHIST.replace("return 13", "return thirteen"))
    page.locator("#play").click()
    expect(outcome).to_contain_text("NameError", timeout=LOADING)
    line = WHIST.splitlines().index("        return 13") + 1
    expect(page.locator("#numbers mark")).to_have_text(str(line))

    short = WHIST.replace("return 13", "return 2").replace("won - 6", "won + 4")
    source.fill(short)
    page.locator("#play").click()
    seat = page.frame_locator("iframe")
    at_step(seat, 3)
    assert len(cards(seat, ".hand")) == 2
    click_card(seat, seat.locator(".hand [aria-disabled=false]").first.get_attribute("data-card"))
    expect(seat.locator(".hand [data-card]")).to_have_count(1)

    page.locator("#check").click()
    expect(outcome).to_contain_text("It passes every check", timeout=LOADING)
    page.reload()
    expect(source).to_have_value(short)


def test_tabs_of_the_editor_never_write_over_each_others_text(page, address):
    def editor(tab):
        tab.goto(f"{address}edit.html")
        return tab.locator("#source")

    page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    early = page.context.new_page()
    editor(early).wait_for()
    editor(page).fill("first")
    early.locator("#source").fill("begun before it")
    late = page.context.new_page()
    expect(editor(late)).to_have_value("first")
    late.locator("#source").fill("gone on from it")
    texts = {page: "first", early: "begun before it", late: "gone on from it"}
    for tab, text in texts.items():
        expect(editor(tab)).to_have_value(text)
    page.close()
    early.close()
    expect(late.locator("#others option")).to_have_count(2)
    late.locator("#books").select_option(label="Your other text 2")
    expect(late.locator("#source")).to_have_value("first")
    late.locator("#books").select_option(label="Your other text 1")
    expect(late.locator("#source")).to_have_value("gone on from it")
