import time

import pandas as pd
from playwright.sync_api import expect

from core import cluster
from tests.browser.session import go_to, upload, visit


def test_a_reload_keeps_the_data_but_another_visitor_sees_none(browser, address, teams_csv):
    page = visit(browser, address)
    upload(page, teams_csv)
    expect(page.get_by_role("heading", name="Three clear groups")).to_be_visible()
    page.get_by_role("slider", name="Number of groups").press("ArrowRight")
    expect(page.locator(".lk-chips > span")).to_have_count(4)
    page.reload()
    expect(page.locator(".lk-chips > span")).to_have_count(4)

    other = visit(browser, page.url)
    expect(other.get_by_text("Load a log to see who works alike.")).to_be_visible()

    go_to(page, "Data")
    page.get_by_role("button", name="Load other data").click()
    page.get_by_role("button", name="Forget this data").click()
    expect(page.get_by_role("heading", name="Who works alike?")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="Who works alike?")).to_be_visible()


def test_each_visitor_has_pseudonyms_of_their_own_that_last(browser, address, teams_csv):
    def pseudonyms(page):
        page.get_by_text("Pseudonyms", exact=True).click()
        upload(page, teams_csv)
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download the groups").click()
        return set(pd.read_csv(saved.value.path())["id"])

    first = pseudonyms(page := visit(browser, address))
    assert len(first) == 36 and len(first & pseudonyms(visit(browser, address))) < 2
    page.context.clear_cookies(name="logkin_visitor")  # as when the browser is closed
    page.goto(address)
    assert pseudonyms(page) == first


def test_the_report_draws_its_figures_and_loads_nothing(browser, teams, tmp_path):
    path = tmp_path / "report.html"
    path.write_text(cluster(teams, max_k=6).report(), encoding="utf-8")
    page, requests = visit(browser, "about:blank"), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator(".js-plotly-plot")).to_have_count(10)
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [path.as_uri()]


def test_a_report_has_whos_this_only_when_it_is_downloaded_there(browser, address, teams_csv):
    def report():
        with page.expect_download() as saved:
            page.get_by_role("button", name="Report").last.click()
        return saved.value.path().read_text()

    page = visit(browser, address)
    upload(page, teams_csv)
    go_to(page, "Who's this?")
    page.get_by_text("Who is mistaken for whom").wait_for()
    time.sleep(1)
    assert "Who is mistaken for whom" in report()
    go_to(page, "Explain")
    page.get_by_text("most typical").first.wait_for()
    time.sleep(1)
    assert "Who is mistaken for whom" not in report()


def test_a_name_that_was_just_typed_is_in_the_report(browser, address, teams_csv):
    page = visit(browser, address)
    upload(page, teams_csv)
    go_to(page, "Explain")
    page.get_by_role("button", name="Rename").first.click()
    page.get_by_label("Name of group 1", exact=True).fill("Night shift")
    with page.expect_download() as download:
        page.get_by_role("button", name="Report").click()
    assert "Night shift" in download.value.path().read_text()


def test_the_merge_box_is_empty_after_apply(browser, address, teams_csv):
    page = visit(browser, address)
    page.locator("input[type=file]").first.set_input_files(teams_csv)
    page.get_by_role("tab", name="Tidying").click()
    form = page.get_by_test_id("stForm").first
    for name in ("p0001", "p0002"):
        form.get_by_role("combobox").fill(name)
        page.get_by_role("option", name=name).click()
    page.keyboard.press("Escape")
    form.get_by_role("button", name="Apply").click()
    expect(page.get_by_text("p0001 ← p0002")).to_be_visible()
    expect(form).not_to_contain_text("p0001")
