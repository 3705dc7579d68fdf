"""What a study reports, and how it is shown."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from importlib.util import find_spec
from io import StringIO
from itertools import groupby
from math import isinf
from typing import Any

import attrs

from trickrules import SetupError
from trickrules._support.estimates import Estimate
from trickrules._support.text import Grid
from trickrules.simulate.samples import in_words

WEAK, STRONG, BOTH = "weak", "strong", "both"  # Which bots sit at a table.
WHO_PLAYED = {WEAK: "Weak bots", STRONG: "Strong bots", BOTH: "Strong against weak"}
# They differ in shape as well as in colour, for those who cannot tell the colours apart.
_LOOKS = {WEAK: ("#c26a00", "s"), STRONG: ("#0b62a4", "o"), BOTH: ("#00795c", "D")}
_SETTINGS = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 10}
_STYLE = """
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
svg { max-width: 100%; height: auto; }
th, td { padding: .1rem .6rem; text-align: left; font-variant-numeric: tabular-nums; }
details { margin-bottom: 1rem; overflow-x: auto; }
"""


@attrs.frozen
class Figure:
    """One measurement in a study.

    Attributes:
        topic: What was measured, such as `Points a deal`.
        label: For what, such as `Dealer`.
        bots: Who played: `weak`, `strong`, or `both`.
        estimate: The mean, with its 95% interval.
        is_share: Whether it is a share of 1, which is shown as a percentage.
    """

    topic: str
    label: str
    bots: str
    estimate: Estimate
    is_share: bool

    def __str__(self) -> str:
        return in_words(self.estimate, self.is_share)


@attrs.frozen
class Finding:
    """The answer to one of a designer's questions.

    Attributes:
        question: Such as `Is it fair?`
        answer: One sentence, which goes by the strong bots. It may be that there were too few
            matches to tell.
        disagreement: What the weak bots found, if that is something else; otherwise empty.
        figures: What was measured.
    """

    question: str
    answer: str
    disagreement: str = ""
    figures: tuple[Figure, ...] = attrs.field(default=(), repr=False)

    def _topics(self) -> list[list[Figure]]:
        return [[*each] for _, each in groupby(self.figures, lambda figure: figure.topic)]

    def __str__(self) -> str:
        words = textwrap.fill(f"{self.answer} {self.disagreement}", 80)
        tables = [textwrap.indent(_grid(each).text(), "  ") for each in self._topics()]
        return "\n\n".join([f"{self.question}\n{words}", *tables])

    def _html(self) -> Iterator[str]:
        yield f"<h2>{escape(self.question)}</h2>"
        yield f"<p><b>{escape(self.answer)}</b> {escape(self.disagreement)}</p>"
        for figures in self._topics():
            if find_spec("matplotlib"):
                yield plot(figures)
                yield f"<details><summary>The figures</summary>{_grid(figures).html()}</details>"
            else:
                yield _grid(figures).html()


def _grid(figures: list[Figure]) -> Grid:
    cells = {(each.label, each.bots): str(each) for each in figures}
    labels, bots = (tuple(dict.fromkeys(each)) for each in zip(*cells, strict=True))
    rows = [(label, *(cells.get((label, each), "") for each in bots)) for label in labels]
    return Grid((figures[0].topic, *(WHO_PLAYED[each] for each in bots)), rows)


@attrs.frozen
class Study:
    """A report on a game's design. Print it for a summary. A notebook shows it with its plots.

    Attributes:
        title: What was studied.
        seed: The seed that repeats it.
        findings: A `Finding` under each of `fairness`, `auction`, `decisions`, `skill` and
            `length`, and under `variant` if there was one.
        rows: A dict for each seat in each scored deal, which `pandas.DataFrame` takes as they
            are. The guide to designing a game lists the keys.
    """

    title: str
    seed: int
    findings: Mapping[str, Finding] = attrs.field(repr=False, hash=False)
    rows: tuple[dict[str, Any], ...] = attrs.field(repr=False, hash=False)

    def _about(self) -> str:
        deals = self.rows[-1]["deal"] + 1
        matches = {(row["bots"], row["is_variant"], row["match"]) for row in self.rows}
        about = f"Scored deals: {deals:,}, in {len(matches):,} matches."
        return f"{about} Brackets hold 95% intervals. Seed: {self.seed}"

    def __str__(self) -> str:
        return "\n\n".join([f"{self.title}\n{self._about()}", *map(str, self.findings.values())])

    def to_html(self) -> str:
        """One page with its plots in it, which needs no other file.

        Raises:
            SetupError: Matplotlib is missing. It comes with the extra `study`.
        """
        if not find_spec("matplotlib"):
            raise SetupError('Plots need Matplotlib: pip install "trickrules[study]"')
        return (
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f"<title>{escape(self.title)}</title>\n<style>{_STYLE}</style>\n"
            f"{self._repr_html_()}\n</html>\n"
        )

    def _repr_html_(self) -> str:
        findings = [part for finding in self.findings.values() for part in finding._html()]
        return "\n".join([f"<h1>{escape(self.title)}</h1>", f"<p>{self._about()}</p>", *findings])


def plot(figures: Sequence[Figure]) -> str:
    """One topic as an SVG of dots and whiskers. The same figures always give the same text."""
    import matplotlib.figure  # It comes with the extra `study`.
    from matplotlib.ticker import PercentFormatter

    labels = [*dict.fromkeys(each.label for each in figures)]
    strengths = [*dict.fromkeys(each.bots for each in figures)]
    with matplotlib.rc_context(_SETTINGS | {"svg.hashsalt": figures[0].topic}):  # type: ignore[arg-type]
        picture = matplotlib.figure.Figure((7, 0.9 + 0.34 * len(labels)), layout="constrained")
        axes = picture.subplots()
        for place, bots in enumerate(strengths):
            own = [each for each in figures if each.bots == bots]
            shift = 0.3 * (place - (len(strengths) - 1) / 2)
            colour, marker = _LOOKS[bots]
            axes.errorbar(
                [each.estimate.value for each in own],
                [labels.index(each.label) + shift for each in own],
                xerr=[*zip(*map(_whiskers, own), strict=True)],
                fmt=marker,
                color=colour,
                markersize=5,
                label=WHO_PLAYED[bots],
            )
        for row in range(0, len(labels), 2):
            axes.axhspan(row - 0.5, row + 0.5, color="#f3f3f3", zorder=0)
        axes.locator_params(axis="x", nbins=5)
        axes.axvline(0, color="#888", linewidth=0.8)
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.set_title(figures[0].topic, loc="left")
        axes.grid(axis="x", color="#e4e4e4")
        axes.spines[["top", "right", "left"]].set_visible(False)
        if figures[0].is_share:
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        picture.legend(loc="outside right center", frameon=False)
        text, no_metadata = StringIO(), dict.fromkeys(["Date", "Creator", "Format", "Type"])
        picture.savefig(text, format="svg", metadata=no_metadata)
    attributes_on = text.getvalue().partition("<svg")[2]
    return f'<svg role="img" aria-label="{escape(figures[0].topic)}"{attributes_on}'


def _whiskers(figure: Figure) -> tuple[float, float]:
    value, low, high = figure.estimate.value, figure.estimate.low, figure.estimate.high
    return (0, 0) if isinf(high) else (value - low, high - value)
