import pandas as pd
from playwright.sync_api import expect

from tests.browser.session import chart, click_point, server, upload, visit


def download(page, button):
    with page.expect_download() as saved:
        button.click()
    return saved.value.path()


def test_upload_tune_k_and_download(browser, address, teams_csv):
    page = visit(browser, address)
    upload(page, teams_csv)
    chips = page.locator(".lk-chips > span")
    expect(chips).to_have_count(3)
    page.get_by_role("slider", name="Number of groups").press("ArrowRight")
    expect(chips).to_have_count(4)
    groups = pd.read_csv(download(page, page.get_by_role("button", name="Download the groups")))
    assert len(groups) == 36 and groups["group"].nunique() == 4

    click_point(page, "silhouette", 4)
    expect(chips).to_have_count(6)
    click_point(page, "silhouette", 0)
    expect(chips).to_have_count(2)
    page.wait_for_function("""() => {
        const plot = document.querySelector(".st-key-dendrogram .js-plotly-plot");
        const shapes = plot.layout.shapes.length;
        return shapes === 4 && plot.querySelectorAll(".shape-group path").length === shapes;
    }""")
    click_point(page, "dendrogram", -1)
    expect(page.get_by_role("button", name="36 selected")).to_be_visible()

    curve = chart(page, "silhouette")
    assert download(page, curve.get_by_text("PNG")).read_bytes().startswith(b"\x89PNG")
    assert pd.read_csv(download(page, curve.get_by_text("CSV")))["k"].tolist() == [*range(2, 21)]


def test_a_file_on_the_command_line_opens_its_groups(browser, teams_csv):
    with server(teams_csv, "-k", 5, folder=teams_csv.parent) as address:
        page = visit(browser, f"{address}/groups")
        expect(page.locator(".lk-chips > span")).to_have_count(5)


def test_text_from_a_log_fetches_nothing_and_nothing_leaves_the_server(
    browser, address, teams, tmp_path
):
    bait = "![](bait) <img src=bait> "
    marked = teams.assign(user=bait + teams["user"], activity=bait + teams["activity"])
    marked.assign(team=bait + teams["team"]).rename(columns={"team": f"{bait} team"}).to_csv(
        tmp_path / "![](bait).csv", index=False
    )
    page, requests = visit(browser, "about:blank"), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(address)
    page.locator("input[type=file]").set_input_files(
        {"name": "![](bait).csv", "mimeType": "text/csv", "buffer": b""}
    )
    expect(page.get_by_role("alert")).to_contain_text("![](bait)")
    upload(page, tmp_path / "![](bait).csv")
    page.get_by_role("button", name="Use the study's method").click()
    page.get_by_role("tab", name="Notes").click()
    expect(page.locator(".lk-notes")).to_contain_text("ours")
    fetched = [url for url in requests if url.startswith("http")]
    assert fetched and all(url.startswith(address) and "bait" not in url for url in fetched)


def test_a_slider_that_loads_after_the_verdict_shows_k_and_tuning_moves_nothing(browser, address):
    page, held = visit(browser, address), []
    page.route("**/*Slider*.js", lambda route: held.append(route))
    page.get_by_role("button", name="Try a simulated team").click()
    expect(page.get_by_role("button", name="See the evidence")).to_be_visible()
    for route in held:
        route.continue_()
    chips = page.locator(".lk-chips > span").filter(has_not_text="Outlier")
    slider = page.get_by_role("slider", name="Number of groups")
    expect(slider).to_have_value(str(chips.count()))
    expect(page.get_by_role("button", name="Report").last).to_be_in_viewport(ratio=1)

    top = chart(page, "silhouette").bounding_box()["y"]
    slider.press("End")
    expect(chips).to_have_count(20)
    assert chart(page, "silhouette").bounding_box()["y"] == top
