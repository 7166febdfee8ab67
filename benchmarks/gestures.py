"""What users wait for, in a real browser: every page and tab, and the main gestures on each.

python -m benchmarks.gestures [start|uploads|the name of an input]...

Memory is read from /proc, so this needs Linux.
"""

import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.inputs import STUDY_MODULES, tasks, team, university
from benchmarks.measuring import timed
from tests.browser.session import chromium, click_point, go_to, server_process, visit
from tests.shared import DATA

STOPWATCH = Path(__file__).with_name("stopwatch.js").read_text().rstrip(";\n")
FIRST_CHART = Path(__file__).with_name("first_chart.js").read_text().rstrip(";\n")
PEOPLE = ("Groups", "Explain", "Work", "Changes", "Who's this?", "Compare")
MODULES = ("Similarity", "Groups", "Explain")
TEXTS = ("Topics", "Groups", "Explain")


def saved(table, folder):
    table.to_csv(folder / "data.csv", index=False)
    return [folder / "data.csv"]


# The pages to visit, and how to make the file. A second file has known pairs.
INPUTS = {
    "bpic2012": (PEOPLE, lambda _: [DATA / "roles" / "bpic2012.xes.gz"]),
    "500-people": (PEOPLE, lambda folder: saved(team(500, 50, 20, 60), folder)),
    "5000-people": (PEOPLE[:5], lambda folder: saved(team(5000, 50, 20, 60), folder)),
    "role-study": (PEOPLE[:5], lambda folder: saved(team(200, 750, 15, 20), folder)),
    "identification-study": (PEOPLE[:5], lambda folder: saved(team(85, 50, 2600, 90), folder)),
    "500-modules": (MODULES, lambda folder: university(folder, 500)),
    "module-study": (MODULES, lambda folder: university(folder, STUDY_MODULES)),
    "1000-texts": (TEXTS, lambda folder: saved(tasks(1_000), folder)),
    "100000-texts": (TEXTS, lambda folder: saved(tasks(100_000), folder)),
}


def wait_for(page, name, gesture, times=1):
    seconds = []
    for _ in range(times):
        page.evaluate(STOPWATCH)
        gesture()
        seconds.append(page.evaluate("stopwatch"))
    drawn, finished = map(statistics.median, zip(*seconds, strict=True))
    later = f", finished in {finished:.1f} s" * (finished > drawn)
    print(f"  {name}: {drawn:.2f} s{later}", flush=True)
    assert not page.get_by_test_id("stAlertContentError").count(), f"{name} gave an error"


def choose_another(page, box):
    box.click()
    page.get_by_role("option", selected=False).first.click()


def tour(page, name):
    """Open a page, tune k, select, open each tab, and change the first choice that the tab has."""
    wait_for(page, name, lambda: go_to(page, name))
    main = page.get_by_test_id("stMain")
    if (slider := main.get_by_role("slider")).count():
        key = "ArrowRight" if int(slider.input_value()) < 10 else "ArrowLeft"
        wait_for(page, f"{name}, changing k", lambda: slider.press(key), times=5)
    if name == "Groups":
        wait_for(page, "Groups, selecting", lambda: click_point(page, "dendrogram", -2), times=4)
        wait_for(page, "Groups, the evidence", page.get_by_text("See the evidence").click)
        page.keyboard.press("Escape")
        time.sleep(2)
    for title in main.get_by_role("tab").all_inner_texts()[1:]:
        wait_for(page, f"{name}, {title}", main.get_by_role("tab", name=title, exact=True).click)
        box = main.get_by_role("tabpanel").get_by_test_id("stSelectbox").get_by_role("combobox")
        if box.count():
            box.first.scroll_into_view_if_needed()
            time.sleep(0.5)
            wait_for(page, f"{name}, {title}, another", lambda b=box: choose_another(page, b.first))


def memory(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 2**20


def drop(page, place, file):
    place.locator("input[type=file]").first.set_input_files(file)
    page.get_by_role("heading", name=file.name).wait_for()


def on_input(browser, pages, make):
    with tempfile.TemporaryDirectory() as folder, server_process() as (address, process):
        data, *pairs = make(Path(folder))
        page = visit(browser, address)
        page.set_default_timeout(120_000)
        page.get_by_text("What a file looks like").wait_for()
        time.sleep(2)
        with timed("  Data, from the upload"):
            drop(page, page, data)
        for file in pairs:
            page.get_by_role("tab", name="Known pairs").click()
            page.get_by_role("tabpanel").locator("input[type=file]").set_input_files(file)
            page.get_by_text("Remove the file of pairs").wait_for()
        time.sleep(2)
        for name in pages:
            tour(page, name)
        print(f"  The server's peak: {memory(process, 'VmHWM'):.1f} GB", flush=True)
        page.context.close()


def start(browser):
    for example in ("a simulated team", "a simulated college", "simulated commits"):
        seconds = [cold_start(browser, f"Try {example}") for _ in range(5)]
        welcome, chart = map(statistics.median, zip(*seconds, strict=True))
        print(f"  From `logkin` to the button: {welcome:.1f} s, to {example}: {chart:.1f} s")


def cold_start(browser, button):
    began = time.time()
    with server_process() as (address, _):
        page = visit(browser, address)
        times = page.evaluate(FIRST_CHART, button)
        page.context.close()
    return [moment - began for moment in times]


def uploads(browser):
    with tempfile.TemporaryDirectory() as folder, server_process() as (address, process):
        page, sizes = visit(browser, address), []
        (file,) = saved(team(100, 100, 20, 30), Path(folder))
        drop(page, page, file)
        for number in range(50):
            page.get_by_role("button", name="Load other data").click()
            file = file.rename(file.with_stem(str(number)))
            drop(page, page.get_by_test_id("stPopoverBody"), file)
            time.sleep(0.5)
            page.keyboard.press("Escape")
            page.get_by_test_id("stPopoverBody").wait_for(state="hidden")
            sizes.append(f"{memory(process, 'VmRSS'):.2f} GB")
        print(f"  After 10, 30 and 50 of {file.stat().st_size / 1e6:.0f} MB:", *sizes[9::20])


if __name__ == "__main__":
    others = {"start": start, "uploads": uploads}
    with chromium() as browser:
        for name in sys.argv[1:] or [*others, *INPUTS]:
            print(name, flush=True)
            others[name](browser) if name in others else on_input(browser, *INPUTS[name])
