"""Reading the page as a person would."""

from playwright.sync_api import expect

SIZES = [(360, 640), (640, 360), (1280, 800), (375, 553)]

# The page pauses so that people can follow, and the window's name says how much to hurry. Its
# long waits, for a server that is silent, are kept in `alarms` and end only if a test rings them.
HURRY = """{
    const [wait, now] = [setTimeout, performance.now.bind(performance)];
    const haste = Number(name) || 1000;
    window.alarms = {};
    setTimeout = (ring, ms) => (ms < 2000 ? wait(ring, ms / haste) : void (alarms[ms] = ring));
    performance.now = () => now() * haste;
    AbortSignal.timeout = () => new AbortController().signal;
}"""

# Painting takes most of a browser's time here. A clear page is still laid out, and takes taps.
UNPAINTED = "addEventListener('DOMContentLoaded', () => (document.body.style.opacity = 0));"

# Each of these that is not wholly on the screen, or has something over it. Of a card, the part
# that must show is its index: 17 of its 60 units across, and 35 of its 84 down.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const isCard = node.matches(".card");
    const shape = isCard ? node.firstChild : node;
    const { left, right, top, width, height } = shape.getBoundingClientRect();
    const [across, down] = isCard ? [width * 17 / 60, height * 35 / 84] : [width, height];
    const spots = [[across / 2, 2], [across / 2, down - 2], [across - (isCard ? 1 : 3), down / 2]];
    const owner = node.closest("label, .seat") ?? node;
    const isOwn = ([x, y]) => owner.contains(document.elementFromPoint(left + x, top + y));
    return left < 0 || right > innerWidth || !spots.every(isOwn);
}).map((node) => node.outerHTML)"""


def out_of_sight(page, selector):
    assert page.locator(selector).count()
    return page.evaluate(OUT_OF_SIGHT, selector)


def at_step(page, step):
    """At a table with no undo or rematch behind it, the version is the step."""
    expect(page.locator("#table")).to_have_attribute("data-version", str(step))


def cards(page, within):
    found = page.locator(f"{within} [data-card]")
    return found.evaluate_all("all => all.map((each) => each.dataset.card)")


def click_card(page, card):
    """On its corner, which is all that shows of a card in a full hand."""
    spot = page.locator(f'.hand [data-card="{card}"]').first
    spot.click(position={"x": 6, "y": 20}, force=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate("dispatchEvent(new Event('resize'))")  # Its own would wait for the next frame.
