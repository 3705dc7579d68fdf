"""What a study reports, and how it is shown."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator, Mapping
from html import escape
from importlib.util import find_spec
from itertools import groupby
from typing import TypedDict

import attrs

from trickrules._support.estimates import Estimate
from trickrules._support.grid import Grid
from trickrules.errors import SetupError
from trickrules.simulate.samples import in_words

WHO_PLAYED = {"weak": "Weak bots", "strong": "Strong bots", "both": "Strong against weak"}
_STYLE = """
body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif; }
svg { max-width: 100%; height: auto; }
th, td { padding: .1rem .6rem; text-align: left; font-variant-numeric: tabular-nums; }
details { margin-bottom: 1rem; overflow-x: auto; }
"""


class Row(TypedDict):
    """How one seat did in one scored deal."""

    deal: int
    match: int
    bots: str
    is_variant: bool
    seat: int
    dealer: int
    from_dealer: int
    is_strong: bool
    points: int
    level: int | str | None
    is_made: bool | None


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
                from trickrules.simulate.studies.plots import plot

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
    rows: tuple[Row, ...] = attrs.field(repr=False, hash=False)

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
