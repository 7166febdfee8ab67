"""A real server and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.shared import ROOT

CHROMIUM = os.environ.get("LOGKIN_CHROMIUM") or shutil.which("chromium")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
LOGKIN = os.environ.get("LOGKIN_COMMAND")
"""An installed `logkin` to test in place of the checkout."""


@contextmanager
def server(*arguments, folder=ROOT):
    """Start the dashboard as a user would, and give its address."""
    with server_process(*arguments, folder=folder) as (address, _):
        yield address


@contextmanager
def server_process(*arguments, folder=ROOT):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [LOGKIN] if LOGKIN else [sys.executable, "-P", "-m", "core.cli"]
    command += [*map(str, arguments), "--port", str(port), "--no-browser"]
    environment = os.environ | ({} if LOGKIN else {"PYTHONPATH": str(ROOT)})
    with subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL
    ) as process:
        try:
            _wait_for(port, process)
            yield f"http://127.0.0.1:{port}", process
        finally:
            process.kill()


def _wait_for(port, process):
    for _ in range(1200):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        assert process.poll() is None, "the server stopped"
        time.sleep(0.05)
    raise TimeoutError("the server did not start")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


def visit(browser, address):
    """A page in a browser profile of its own."""
    page = browser.new_context(viewport={"width": 1366, "height": 768}).new_page()
    page.set_default_timeout(60_000)
    page.goto(address)
    return page


def go_to(page, name):
    page.get_by_test_id("stSidebarNav").get_by_text(name, exact=True).click()


def upload(page, path):
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_role("button", name="See the groups").click()
    chart(page, "dendrogram").locator(".point").first.wait_for()


def chart(page, key):
    return page.locator(f".st-key-{key} .lk-chart")


def click_point(page, key, point):
    """Click with the mouse, since Plotly listens on a layer above its points."""
    x, y = chart(page, key).evaluate(
        """(card, point) => {
            card.scrollIntoView({ block: "nearest" });
            const trace = card.querySelector(".scatterlayer .trace:has(.point)");
            const box = [...trace.querySelectorAll(".point")].at(point).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""",
        point,
    )
    page.mouse.click(x, y, delay=20)
