"""What users wait for: the main gestures in a real browser, and a whole command."""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.browser.session import chart, chromium, go_to, server, upload, visit
from tests.logs import mix_teams
from tests.shared import DATA

# Resolves in the frame after the map, the last chart on the page, has a trace per group.
REDRAW = """async (k) => {
    const slider = document.querySelector('input[type=range], [role=slider]');
    const start = performance.now();
    const press = { key: "ArrowRight", bubbles: true };
    slider.focus();
    slider.dispatchEvent(new KeyboardEvent("keydown", press));
    slider.dispatchEvent(new KeyboardEvent("keyup", press));
    const drawn = () => document.querySelectorAll(".st-key-map .scatterlayer .trace").length === k;
    while (!drawn() && performance.now() - start < 20000) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
}"""


def settle(page):
    time.sleep(1)
    page.get_by_test_id("stProgress").wait_for(state="detached")


def tune_k(browser, address, people):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        mix_teams(people=people).to_csv(path, index=False)
        page = visit(browser, address)
        upload(page, path)
    page.get_by_role("button", name="See the evidence").wait_for()
    seconds = []
    for k in range(4, 13):
        settle(page)
        seconds.append(page.evaluate(REDRAW, k))
    median = statistics.median(seconds)
    print(f"changing k, {people} people: median {median:.2f} s, worst {max(seconds):.2f} s")


@contextmanager
def timed(name):
    start = time.perf_counter()
    yield
    print(f"{name}: {time.perf_counter() - start:.1f} s", flush=True)


def open_pages(browser, address):
    page = visit(browser, address)
    page.locator("input[type=file]").wait_for(state="attached")
    with timed("bpic2012, from upload to groups"):
        upload(page, DATA / "roles" / "bpic2012.xes.gz")
    with timed("bpic2012, then the verdict"):
        page.get_by_role("button", name="See the evidence").wait_for()
    for name, landmark in {"Explain": "most typical", "Compare": "Download the ranking"}.items():
        settle(page)
        with timed(f"bpic2012, opening {name}"):
            go_to(page, name)
            page.get_by_text(landmark).first.wait_for()


def first_start(browser):
    with ExitStack() as running, timed("from `logkin` to the example's groups"):
        page = visit(browser, running.enter_context(server()))
        page.get_by_role("button", name="Try a simulated team").click()
        chart(page, "dendrogram").locator(".point").first.wait_for()


def models_command():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "log.csv"
        mix_teams(people=208).to_csv(path, index=False)
        with timed("`logkin models` on 50,000 events, whole process"):
            subprocess.run(
                [sys.executable, "-m", "core.cli", "models", path], check=True, capture_output=True
            )


def main():
    models_command()
    with chromium() as browser:
        first_start(browser)
        with server() as address:
            for people in (50, 500):
                tune_k(browser, address, people)
            open_pages(browser, address)


if __name__ == "__main__":
    main()
