import re

from core.findings.explain.process_tree import tree_html
from core.methods.trees.tree import SILENT, Operator, Tree

A, B, C = (Tree(activity=name) for name in "abc")


def words(tree, counts=None):
    html = re.sub(
        r"<style>.*</style>|<small>\d+ activities.*?</small>",
        "",
        tree_html(tree, counts),
        flags=re.S,
    )
    return "|".join(re.findall(r">([^<]+)<", html))


def test_silent_steps_become_marks():
    optional, repeated = Tree(Operator.XOR, (SILENT, A)), Tree(Operator.LOOP, (B, SILENT))
    tree = Tree(Operator.SEQ, (optional, repeated, Tree(Operator.LOOP, (SILENT, C))))
    assert words(tree, {"a": 1200}) == "in order|a|1,200|optional|b|repeats|c|optional, repeats"


def test_a_loop_says_what_leads_back():
    tree = Tree(Operator.LOOP, (A, Tree(Operator.XOR, (B, C))))
    assert words(tree) == "repeat|a|and before each repeat:|one of|b|c"


def test_names_stay_text():
    assert "<img" not in tree_html(Tree(Operator.AND, (A, Tree(activity="<img src=x>"))))


def test_a_deep_tree_opens_eight_levels_at_a_time():
    tree = A
    for level in range(1100):
        tree = Tree((Operator.SEQ, Operator.AND)[level % 2], (Tree(activity=f"s{level}"), tree))
    html = tree_html(tree)
    assert html.count("<details") == html.count("</details>") == 1100
    assert [tag.endswith("open") for tag in re.findall("<details[^>]*", html)[:10]].index(
        False
    ) == 8
