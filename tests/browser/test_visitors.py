from playwright.sync_api import expect

from tests.browser.session import upload, visit
from tests.logs import mix_teams


def test_five_browsers_see_only_their_own_data(browser, address, tmp_path):
    pages = {people: visit(browser, address) for people in range(11, 16)}
    for people, page in pages.items():
        # The same name each time, so that nothing could tell the files apart by it.
        (folder := tmp_path / str(people)).mkdir()
        mix_teams(people=people, sessions=5).to_csv(folder / "log.csv", index=False)
        page.locator("input[type=file]").set_input_files(folder / "log.csv")
    for people, page in pages.items():
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f"{people} people")
        page.reload()
    for people, page in pages.items():
        expect(page.get_by_test_id("stSidebar")).to_contain_text(f"{people} people")
        page.context.close()


def test_a_change_during_long_work_takes_over(browser, address, tmp_path):
    mix_teams(people=240, activities=40).to_csv(tmp_path / "log.csv", index=False)
    page = visit(browser, address)
    upload(page, tmp_path / "log.csv")

    def choose(distance):
        page.get_by_role("combobox", name="Distance").click()
        page.get_by_role("option", name=distance, exact=True).click()

    choose("Graph edit distance")
    expect(page.get_by_test_id("stProgress").filter(has_text="Checking").first).to_be_hidden()
    choose("Activity mix (L1)")
    expect(page.get_by_role("heading", name="Three clear groups")).to_be_visible()
    expect(page.get_by_test_id("stProgress")).to_have_count(0)
    expect(page.get_by_role("combobox", name="Distance")).to_have_value("Activity mix (L1)")
    expect(page.get_by_text("The trees cover")).to_have_count(0)
