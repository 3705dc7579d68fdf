"""Figures as dots, with their intervals as whiskers. It needs the extra `study`."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from io import StringIO
from math import isinf

import matplotlib
import matplotlib.figure
from matplotlib.ticker import PercentFormatter

from trickrules.simulate.studies.findings import WHO_PLAYED, Figure

# They differ in shape as well as in colour, for those who cannot tell the colours apart.
_LOOKS = {"weak": ("#c26a00", "s"), "strong": ("#0b62a4", "o"), "both": ("#00795c", "D")}
_SETTINGS = {"svg.fonttype": "none", "text.parse_math": False, "font.size": 10}


def plot(figures: Sequence[Figure]) -> str:
    """The figures of one topic, as SVG. The same figures always give the same text."""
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
        text = StringIO()
        picture.savefig(
            text, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"])
        )
    attributes_on = text.getvalue().partition("<svg")[2]
    return f'<svg role="img" aria-label="{escape(figures[0].topic)}"{attributes_on}'


def _whiskers(figure: Figure) -> tuple[float, float]:
    value, low, high = figure.estimate.value, figure.estimate.low, figure.estimate.high
    return (0, 0) if isinf(high) else (value - low, high - value)
