import subprocess
import sys
from xml.etree import ElementTree

import pytest

from core.methods.trees.export import export_tree
from core.methods.trees.tree import SILENT, Tree
from tests.methods.trees.oracle import from_pm4py
from tests.methods.trees.samples import AND, LOOP, SEQ, XOR, deep_tree
from tests.shared import ROOT

TREE = SEQ("a", XOR(SILENT, AND("b", "c")), LOOP("d", "e"))


def texts(document):
    nodes = list(ElementTree.fromstring(document).iter())
    return {node.text for node in nodes} | {node.get("name") for node in nodes}


def test_ptml_reads_back(tmp_path):
    from pm4py import read_ptml

    (tmp_path / "tree.ptml").write_bytes(export_tree(TREE, "ptml"))
    assert from_pm4py(read_ptml(str(tmp_path / "tree.ptml"))) == TREE


def test_the_net_allows_what_the_tree_allows(tmp_path):
    from pm4py import read_pnml
    from pm4py.algo.simulation.playout.petri_net.variants import extensive

    (tmp_path / "net.pnml").write_bytes(export_tree(TREE, "pnml"))
    played = extensive.apply(*read_pnml(str(tmp_path / "net.pnml")), {"maxTraceLength": 4})
    traces = {"".join(event["concept:name"] for event in trace) for trace in played}
    assert traces == {"ad", "aded", "abcd", "acbd"}


@pytest.mark.parametrize("format", ["ptml", "pnml"])
def test_any_name_gives_valid_xml(format):
    plain = ["<b>&amp;", 'it\'s "so"', "]]>", "日本語 🙂", "two\nlines"]
    document = export_tree(SEQ(*plain, "bell\x07", "nul\x00", "half\ud800"), format)
    assert texts(document) >= {*plain, r"bell\x07", r"nul\x00", r"half\ud800"}


@pytest.mark.parametrize("format", ["ptml", "pnml"])
@pytest.mark.parametrize(
    "tree", [SILENT, Tree(activity="a"), deep_tree(300)], ids=["0", "1", "301"]
)
def test_trees_of_any_size(tree, format):
    limit = sys.getrecursionlimit()
    assert texts(export_tree(tree, format)) >= set(tree.activities())
    assert sys.getrecursionlimit() == limit


def test_an_unknown_format_is_refused():
    with pytest.raises(ValueError, match="ptml or pnml"):
        export_tree(TREE, "bpmn")


def test_pm4py_loads_late_and_silently():
    script = (
        "import sys; from core.methods.trees import export, models, tree;"
        "assert 'pm4py' not in sys.modules; export.export_tree(tree.SILENT, 'pnml')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout + done.stderr == b""
