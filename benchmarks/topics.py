"""Topics: quality beside the post's method, the sweep over k beside a plain loop, and scale.

python -m benchmarks.topics [quality|embeddings|sweep|large]

`embeddings` needs huggingface_hub, onnxruntime and tokenizers<1, and downloads a model.
"""

import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import kmedoids
import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score, silhouette_score

from benchmarks.inputs import tasks
from benchmarks.measuring import logkin, timed
from core import cluster
from core.api import prepare
from core.kinds.texts import items
from core.methods.clustering.medoids import best_medoids, k_medoids
from core.methods.clustering.silhouette import silhouettes
from core.methods.clustering.space import Space
from tests.shared import DATA

SETS = {
    "commit-kinds": ("commit-kinds.csv", "message", "kind"),
    "commitizen": ("commitizen-commits.csv", "text", "type"),
    "issue-titles": ("issue-titles.csv.gz", "title", "project"),
}
SEEDS = range(3)


def read(name):
    file, text, label = SETS[name]
    return pd.read_csv(DATA / "texts" / file, dtype=str, keep_default_na=False), text, label


def ami(groups, labels):
    """Over every row that has a label. The texts in no topic count as one more group."""
    return adjusted_mutual_info_score(labels[labels != ""], np.asarray(groups)[labels != ""])


def quality(embed=None):
    scores = {}
    for name in SETS:
        frame, text, label = read(name)
        scores[name] = row = {}
        for method, options in {"the post's": {"preset": "study"}, "default": {}}.items():
            dataset, settings = prepare(
                frame[[text]], None, {"text": text, "k": 15, "max_k": 15, **options}
            )
            results = [dataset.result(replace(settings, seed=seed)) for seed in SEEDS]
            row[method] = np.mean(
                [ami(r.everyone["group"].fillna(0), frame[label]) for r in results]
            )
        if embed:
            texts = results[0].items
            vectors = embed(list(texts.ids))
            space = Space(
                np.maximum(1 - vectors @ vectors.T, 0) * (1 - np.eye(len(vectors))),
                weights=texts.weights,
            )
            runs = [texts.spread(k_medoids(space, range(2, 16), seed)[15]) for seed in SEEDS]
            row["embeddings"] = np.mean([ami(groups, frame[label]) for groups in runs])
    table = pd.DataFrame(scores)
    ratios = {
        "mean of ratios": (table / table.iloc[0]).mean(axis=1),
        "ratio of means": table.mean(axis=1) / table.iloc[0].mean(),
    }
    print(table.assign(**ratios).round(3).to_string())


def embeddings():
    from huggingface_hub import hf_hub_download
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.enable_padding()
    model = InferenceSession(hf_hub_download(name, "onnx/model.onnx"))

    def batch(texts):
        tokens = tokenizer.encode_batch(texts)
        ids, mask = np.array([t.ids for t in tokens]), np.array([t.attention_mask for t in tokens])
        states = model.run(
            None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        )
        sums = (states[0] * mask[:, :, None]).sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    quality(lambda texts: np.vstack([batch(texts[i : i + 32]) for i in range(0, len(texts), 32)]))


def sweep():
    frame, text, _ = read("issue-titles")
    items.MAX_TEXTS, ks = 5_000, range(2, 41)
    for distance in ("lsa", "jaccard"):
        dataset, settings = prepare(frame, None, {"text": text, "distance": distance})
        matrix = dataset.space(settings).matrix
        start = time.perf_counter()
        medoids = best_medoids(Space(matrix), ks, 0)
        silhouettes(matrix, {k: matrix[:, own].argmin(axis=1) for k, own in medoids.items()})
        ours = time.perf_counter() - start
        start, excess = time.perf_counter(), []
        for k in ks:
            run = kmedoids.fasterpam(matrix, k, random_state=0)
            silhouette_score(matrix, run.labels, metric="precomputed")
            excess.append(matrix[:, medoids[k]].min(axis=1).sum() / run.loss - 1)
        theirs = time.perf_counter() - start
        print(
            f"{distance}, {len(matrix):,} texts: {ours:.1f} s against {theirs:.1f} s, ratio "
            f"{theirs / ours:.1f}; "
            f"loss {np.mean(excess):+.2%} on average, {max(excess):+.2%} at worst"
        )


def large():
    frame, text, _ = read("issue-titles")
    cluster(frame[-100:], text=text, quick=True)
    with timed("851 texts, to topics at every k"):
        cluster(frame[:851], text=text, quick=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "texts.csv"
        tasks(100_000).to_csv(path, index=False)
        seconds, memory = logkin("cluster", path, "--json")
    print(f"100,000 texts, the whole command with the verdict: {seconds:.0f} s, {memory:.1f} GB")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (quality, embeddings, sweep, large)}
    for name in sys.argv[1:] or ["large", "quality", "sweep"]:
        parts[name]()
