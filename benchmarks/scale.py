"""Each command, Python call and page at three sizes, and the server's memory over many uploads.

python -m benchmarks.scale [commands|calls|dashboard|uploads]

Memory is read from /proc, so this needs Linux.
"""

import re
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import core
from benchmarks.gestures import first_views, settle, tune_k
from benchmarks.measuring import logkin, timed
from tests.browser.session import chromium, server_process, upload, visit
from tests.logs import mixing, walk

# People, sessions each, events per session and activities.
SIZES = {
    "50 people, 50,000 events": (50, 50, 20, 60),
    "500 people, 500,000 events": (500, 50, 20, 60),
    "5,000 people, 5 million events": (5000, 50, 20, 60),
}
STUDIES = {
    "the role study's size: 200 people, three years": (200, 750, 15, 20),
    "the identification study's size: 85 people, 11 million events": (85, 50, 2600, 90),
}


def simulate(people, sessions, length, activities, seed=0):
    rng, teams = np.random.default_rng(seed), np.arange(people) % 3
    centres = rng.dirichlet(np.full(activities, 0.3), 3)
    log = walk(
        mixing([rng.dirichlet(150 * centres[t] + 0.05) for t in teams]),
        rng,
        sessions,
        length,
        teams,
    )
    return log.sort_values("time", kind="stable")


def files(sizes):
    with tempfile.TemporaryDirectory() as folder:
        for name, size in sizes.items():
            print(name, flush=True)
            simulate(*size).to_csv(Path(folder) / "log.csv", index=False)
            yield Path(folder) / "log.csv", size[0]


def commands():
    for path, people in files(SIZES):
        runs = [["inspect"], ["cluster", "--quick"], ["cluster"], ["models"], ["identify"]]
        for command, *options in runs + [["compare"]] * (people <= 500):
            seconds, memory = logkin(command, path, *options)
            print(
                f"  logkin {command} {' '.join(options)}: {seconds:.1f} s, {memory:.1f} GB",
                flush=True,
            )


def calls():
    """From a DataFrame, with the libraries already loaded."""
    core.cluster(simulate(10, 5, 10, 6))
    for name, size in SIZES.items():
        log = simulate(*size)
        print(name)
        with timed("  inspect"):
            core.inspect(log)
        with timed("  cluster, quick"):
            core.cluster(log, quick=True)
        with timed("  identify"):
            assert core.identify(log).headline


def memory(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 2**20


def dashboard():
    for path, _ in files(dict([*SIZES.items()][-1:]) | STUDIES):
        with server_process() as (address, process), chromium() as browser:
            page = visit(browser, address)
            page.set_default_timeout(300_000)
            with timed("  from upload to groups"):
                upload(page, path)
            with timed("  then the verdict"):
                page.get_by_role("button", name="See the evidence").wait_for()
            tune_k(page, "  changing k")
            first_views(page, "  ", ["Explain", "Who's this?"])
            print(f"  the server's peak: {memory(process, 'VmHWM'):.1f} GB", flush=True)


def uploads():
    with server_process() as (address, process), chromium() as browser:
        page, sizes = visit(browser, address), []
        data = simulate(100, 100, 20, 30).to_csv(index=False).encode()
        for number in range(50):
            place = page
            if number:
                page.get_by_role("button", name="Load other data").click()
                place = page.get_by_test_id("stPopoverBody")
            file = {"name": f"{number}.csv", "mimeType": "text/csv", "buffer": data}
            place.locator("input[type=file]").set_input_files(file)
            page.get_by_role("heading", name=f"{number}.csv").wait_for()
            time.sleep(0.5)
            page.keyboard.press("Escape")
            page.get_by_test_id("stPopoverBody").wait_for(state="hidden")
            sizes.append(memory(process, "VmRSS"))
        settle(page)
    print(
        f"server memory after 10, 30 and 50 uploads of {len(data) / 1e6:.0f} MB:",
        *(f"{s:.2f} GB" for s in sizes[9::20]),
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (commands, calls, dashboard, uploads)}
    for name in sys.argv[1:] or parts:
        parts[name]()
