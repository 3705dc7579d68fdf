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
}"""

# Each of these that is not wholly on the screen, or has something over the middle of it.
OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((node) => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const owner = node.closest(".card, label") ?? node;
    const middle = (left + right) / 2;
    const spots = [[middle, top + 2], [middle, bottom - 2], [right - 3, (top + bottom) / 2]];
    const isClear = spots.every((spot) => owner.contains(document.elementFromPoint(...spot)));
    return left < 0 || right > innerWidth || !isClear;
}).map((node) => node.outerHTML)"""


def out_of_sight(page, selector):
    assert page.locator(selector).count()
    return page.evaluate(OUT_OF_SIGHT, selector)


def at_step(page, step):
    expect(page.locator("#table")).to_have_attribute("data-step", str(step))


def cards(page, within):
    found = page.locator(f"{within} [data-card]")
    return found.evaluate_all("all => all.map((each) => each.dataset.card)")


def click_card(page, card):
    """On its corner, which is all that shows of a card in a full hand."""
    spot = page.locator(f'.hand [data-card="{card}"]').first
    spot.click(position={"x": 8, "y": 20}, force=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(
        "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
    )
