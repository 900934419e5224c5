"""One JupyterLab and one Chromium for each file of tests."""

import os

import pytest

REQUIRED = os.environ.get("CELL_BY_CELL_REQUIRE_BROWSER") == "1"

try:
    from playwright.sync_api import sync_playwright

    from tools.lab_driver import find_chromium, running_lab
except ModuleNotFoundError:
    if REQUIRED:
        raise


# Not one for the whole run: Playwright's event loop would get in the way of nbclient's.
@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if not chromium:
            do_without = pytest.fail if REQUIRED else pytest.skip
            do_without("No Chromium: put it on PATH, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=chromium)
        with running_lab(browser, tmp_path_factory.mktemp("lab")) as running:
            yield running
