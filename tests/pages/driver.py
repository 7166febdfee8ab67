"""Drives the dashboard without a browser."""

import json

from streamlit.testing.v1 import AppTest

from tests.shared import ROOT


class Dashboard:
    def __init__(self):
        self.app = AppTest.from_file(ROOT / "tests" / "pages" / "entry.py", default_timeout=60)
        self.open_tabs = {}
        self.run()

    def tab(self, key, label):
        self.open_tabs[key] = label
        return self.run()

    def run(self):
        # AppTest forgets which tab is open between runs.
        for key, label in self.open_tabs.items():
            self.app.session_state[key] = label
        self.app.run()
        assert not self.app.exception
        return self

    def open(self, page):
        self.app.switch_page(f"../../pages/{page}.py")
        return self.run()

    def upload(self, name, data, uploader=0):
        self.app.file_uploader[uploader].upload(name, data)
        return self.run()

    def widget(self, kind, label):
        (found,) = [widget for widget in self.app.get(kind) if widget.label == label]
        return found

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def download(self, label):
        return self.click(label).app.session_state["download"].content

    @property
    def workspace(self):
        return self.app.session_state["workspace"]

    @property
    def text(self):
        return " ".join(element.proto.body for element in self.app.get("html"))

    @property
    def errors(self):
        return " ".join(error.value for error in [*self.app.error, *self.app.warning]).translate(
            {ord("\\"): "", 0x2060: ""}
        )

    @property
    def charts(self):
        charts = [
            json.loads(element.proto.json)
            for element in self.app.get("bidi_component")
            if element.proto.json
        ]
        return {chart["name"]: chart for chart in charts if chart}

    @property
    def members(self):
        return self.app.dataframe[0].value

    @property
    def sent(self):
        """Every element, as the bytes that the browser gets."""
        protos = (getattr(element, "proto", None) for element in self.app._tree)
        return b"".join(proto.SerializeToString() for proto in protos if proto is not None)

    @property
    def lazy_tabs(self):
        """The key and label of each tab that is drawn only when open."""
        return [
            (block.proto.tab_container.id.split("-", 2)[-1], tab.label)
            for block in self.app.get("tab_container")
            if block.proto.tab_container.id
            for tab in block.children.values()
        ]

    def settle(self):
        """Wait for the work in the background, and draw what it brought."""
        for job in list(self.workspace.jobs._jobs.values()):
            assert job.done.wait(60)
        return self.run()
