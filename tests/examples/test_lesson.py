import re

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support import ROOT


@pytest.fixture
def lesson():
    return nbformat.read(ROOT / "examples/lesson.ipynb", as_version=4)


def code_of(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_lesson_is_stored_without_outputs(lesson):
    nbformat.validate(lesson)
    assert not any(cell.outputs or cell.execution_count for cell in code_of(lesson))


def test_the_lesson_runs_and_shows_what_its_text_says(lesson, tmp_path):
    NotebookClient(lesson, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in code_of(lesson) for output in cell.outputs]
    printed = "".join(output.get("text", "") for output in outputs)
    shown = [output.data for output in outputs if "data" in output]
    hand, own, revealed, *guesses = [
        re.findall('data-card="(..)"', each["image/svg+xml"]) for each in shown[:-2]
    ]
    assert sum(card[1] == "H" for card in hand) == 5
    assert (len(own), len(revealed), [*map(len, guesses)]) == (9 + 2, 40, [10, 10])
    assert "AH" not in own and "must follow" in printed
    # Two seats hold 20 of the 43 unseen cards, and 1,000 guesses come within 5 points of that.
    assert abs(int(re.search(r"(?m)^(\d+)%$", printed)[1]) - 100 * 20 / 43) < 5
    sheet, report = (each["text/html"] for each in shown[-2:])
    assert "Seat 3" in sheet and "%" in report
