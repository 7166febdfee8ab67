"""What users wait for: the main gestures in a real browser."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from benchmarks.measuring import timed
from tests.browser.session import chart, chromium, go_to, server, upload, visit
from tests.logs import mix_teams
from tests.shared import DATA

LANDMARKS = {
    "Explain": "most typical",
    "Compare": "Download the ranking",
    "Who's this?": "Guessing would",
}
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


def tune_k(page, name):
    start, seconds = page.locator(".st-key-map .scatterlayer .trace").count(), []
    for k in range(start + 1, start + 8):
        settle(page)
        seconds.append(page.evaluate(REDRAW, k))
    print(
        f"{name}: median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s", flush=True
    )


def first_views(page, prefix, names):
    for name in names:
        settle(page)
        with timed(f"{prefix}opening {name}"):
            go_to(page, name)
            page.get_by_text(LANDMARKS[name]).first.wait_for()


def on_a_log(browser, address, name, path):
    page = visit(browser, address)
    page.locator("input[type=file]").wait_for(state="attached")
    with timed(f"{name}, from upload to groups"):
        upload(page, path)
    with timed(f"{name}, then the verdict"):
        page.get_by_role("button", name="See the evidence").wait_for()
    tune_k(page, f"{name}, changing k")
    return page


def examples(browser, address):
    for button, name in {
        "a simulated college": "Similarity",
        "simulated commits": "Topics",
    }.items():
        page = visit(browser, address)
        page.get_by_role("button", name=f"Try {button}").wait_for()
        with timed(f"from the button for {button} to {name}"):
            page.get_by_role("button", name=f"Try {button}").click()
            page.locator(".lk-chart .main-svg").first.wait_for()
        page.context.close()


def first_start(browser):
    with ExitStack() as running, timed("from `logkin` to the example's groups"):
        page = visit(browser, running.enter_context(server()))
        page.get_by_role("button", name="Try a simulated team").click()
        chart(page, "dendrogram").locator(".point").first.wait_for()
    page.context.close()


def main():
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        first_start(browser)
        with server() as address:
            page = on_a_log(browser, address, "bpic2012", DATA / "roles" / "bpic2012.xes.gz")
            first_views(page, "bpic2012, ", ["Explain", "Who's this?", "Compare"])
        with server() as address:
            mix_teams(people=500).to_csv(Path(folder) / "log.csv", index=False)
            on_a_log(browser, address, "500 people", Path(folder) / "log.csv").context.close()
            examples(browser, address)


if __name__ == "__main__":
    main()
