"""Time from a key press on the slider until every chart shows the new k, in a real browser."""

import statistics
import tempfile
import time
from pathlib import Path

from tests.browser.session import chromium, server, upload, visit
from tests.logs import mix_teams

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


def main():
    with tempfile.TemporaryDirectory() as folder, server() as address, chromium() as browser:
        for people in (50, 500):
            path = Path(folder) / "log.csv"
            mix_teams(people=people).to_csv(path, index=False)
            page = visit(browser, address)
            upload(page, path)
            time.sleep(2)
            page.get_by_test_id("stProgress").wait_for(state="detached")
            seconds = []
            for k in range(4, 13):
                time.sleep(1)
                seconds.append(page.evaluate(REDRAW, k))
            median = statistics.median(seconds)
            print(f"{people} people: median {median:.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
