"""`logkin compare`: the distances and methods, ranked."""

from argparse import Namespace

from ..comparison import compare_all
from .files import load
from .terminal import Output, records, table_lines

CURVE_STEPS = (2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50)


def run(arguments: Namespace) -> Output:
    dataset, settings = load(arguments)
    found = compare_all(dataset, settings, arguments.against, slow=arguments.slow)
    best = found.trials[0]
    setup = f"{best.distance.key} and {best.method}"
    tables = {"ranking": ("Ranking", found.ranking)}
    if found.curves is not None:
        tables["per_label"] = f"Precision and recall, by {setup}", found.per_label()
    if found.has_merges:
        tables["per_merged_label"] = "With labels merged", found.per_label(merged=True)
    tables["dbscan"] = f"DBSCAN on {best.distance.key}", found.dbscan()
    tables["agreement"] = "Rank correlation between distances", found.agreement.reset_index()

    lines = [found.sentence]
    for title, table in tables.values():
        # Two decimals would round a small radius to nothing.
        shown = table.astype({"radius": str}) if "radius" in table else table
        lines += ["", title, *table_lines(shown)]
    data: dict[str, object] = {"sentence": found.sentence, "label": found.bench.against}
    data |= {name: records(table) for name, (_, table) in tables.items()}
    if (curves := found.curves) is not None:
        data["curves"] = records(curves)
        purity = curves.pivot(index="k", columns="distance", values="purity")
        purity["chance, at most"] = curves.groupby("k")["chance high"].max()
        shown = purity[purity.index.isin(CURVE_STEPS)].reset_index()
        lines += ["", f"Purity, by {curves['method'][0]}", *table_lines(shown)]
    return Output(lines, data, found.notes)
