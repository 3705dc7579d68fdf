"""The studies of our own two games that the designer's guide reports. It redraws their plots."""

from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from trickrules.games.highlow_cross import HighLowCross
from trickrules.games.pickle import Pickle
from trickrules.simulate import Study, study
from trickrules.simulate.studies.findings import plot

PLOTS = Path(__file__).parent.parent / "docs/guides/plots"


def draw(report: Study, finding: str, topic: str, name: str) -> None:
    figures = [each for each in report.findings[finding].figures if each.topic == topic]
    (PLOTS / f"{name}.svg").write_text(plot(figures), "utf-8")


if __name__ == "__main__":
    PLOTS.mkdir(exist_ok=True)
    with ProcessPoolExecutor(2) as workers:
        cross = study(HighLowCross(), deals=3000, seed=1, executor=workers)
        print(cross, flush=True)
        draw(cross, "decisions", "Points that the best choice gains", "cross-choice")

        pickle = study(Pickle(), vs=Pickle(jump_bids=True), deals=300, seed=1, executor=workers)
        print(pickle, flush=True)
        draw(pickle, "fairness", "Points above the table's mean", "pickle-seats")
        draw(pickle, "auction", "Contracts made", "pickle-made")
        draw(pickle, "variant", "Change in the bidding", "pickle-jump-bids")
        draw(pickle, "variant", "Change in points", "pickle-jump-points")
