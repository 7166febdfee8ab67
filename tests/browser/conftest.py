import os

import pytest
from playwright.sync_api import expect

from tests.browser.session import CHROMIUM, chromium, server

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("needs chromium on PATH, or its path in LOGKIN_CHROMIUM")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def address(tmp_path_factory):
    with server(folder=tmp_path_factory.mktemp("elsewhere")) as address:
        yield address


@pytest.fixture(autouse=True)
def _close_pages(browser):
    yield
    for context in browser.contexts:
        context.close()
