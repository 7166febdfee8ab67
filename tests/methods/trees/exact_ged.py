"""Graph edit distance by trying every matching of gateways. Only small trees finish."""

from itertools import permutations, product

from core.methods.trees.flow import END, START, flow_graph


def exact_ged(first, second):
    one, other = flow_graph(first), flow_graph(second)
    named = [(START, START), (END, END)]
    named += [(x, other.activities[a]) for a, x in one.activities.items() if a in other.activities]
    choices = [_matchings(ours, other.gateways.get(k, [])) for k, ours in one.gateways.items()]
    most_kept = 0
    for chosen in product(*choices):
        partner = dict(named + [pair for matching in chosen for pair in matching])
        edges = {(partner.get(a), partner.get(b)) for a, b in one.edges} & other.edges
        most_kept = max(most_kept, len(partner) + len(edges))
    return one.size + other.size - 2 * most_kept


def _matchings(ours, theirs):
    """The largest ones only: one more matched pair never costs more."""
    if len(ours) <= len(theirs):
        return [list(zip(ours, p, strict=True)) for p in permutations(theirs, len(ours))]
    return [list(zip(p, theirs, strict=True)) for p in permutations(ours, len(theirs))]


def is_small(tree):
    return all(len(nodes) <= 3 for nodes in flow_graph(tree).gateways.values())
