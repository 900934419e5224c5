"""Run All scrolls to the last cell, but a message about the student's file must be seen."""

import nbformat
import pytest

pytest.importorskip("playwright", reason="No Playwright: pip install -r requirements-dev.txt")

from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_run_all_with_a_mistyped_target_shows_a_short_message(lab):
    lesson = nbformat.read(lab.folder / "14_your_own_data.ipynb", as_version=4)
    for cell in lesson.cells:
        cell.source = cell.source.replace('TARGET = "species"', 'TARGET = "speces"')
    with lab.open(lab.save(lesson)) as notebook:
        notebook.run_all()
        message = notebook.page.locator(".jp-OutputArea-output", has_text="No column is named")
        expect(message).to_be_in_viewport()
        notebook.cell(len(lesson.cells) - 1)  # Run All's own scroll may come this late.
        notebook.page.wait_for_timeout(1000)
        expect(message).to_be_in_viewport()
        assert message.inner_text().startswith("No column is named 'speces'. Choose one of")

        message.hover()
        notebook.page.mouse.wheel(0, 3000)  # The student may leave it.
        notebook.page.wait_for_timeout(1000)
        expect(message).not_to_be_in_viewport()
