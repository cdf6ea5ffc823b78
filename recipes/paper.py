"""Write the SumPhrase paper's tables as Markdown, from the files that paper.mk makes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from factcheck.metrics.report import bootstrap, measures, read_item, with_interval
from factcheck.stream.fields import Fields
from factcheck.stream.keys import find_fields
from recipes import published
from recipes.data import read_file
from recipes.published import Row

# For each run and metric, what `bootstrap` gives for each seed.
Results = dict[str, dict[str, list[NDArray]]]

RESAMPLES = 1000
DETECTION = {
    "balanced_accuracy": "K2020 BA",
    "macro_f1": "K2020 F1",
    "reranking_accuracy": "Reranking",
}
LOCALISATION = {"corresponding_balanced_accuracy": "BA", "corresponding_macro_f1": "F1"}
TFIDF = ("tfidf_balanced_accuracy", "tfidf_macro_f1")
DECIDING = ("balanced_accuracy", "reranking_accuracy")


def measure(files: Iterable[Path]) -> Results:
    results: Results = defaultdict(lambda: defaultdict(list))
    for file in files:
        items = [read_item(record, find_fields(record, Fields())) for record in read_file(file)]
        k2020 = measures([item for item in items if item.pair is None])
        reranking = measures([item for item in items if item.pair is not None])
        wanted = ["reranking_accuracy"] if k2020 else [*LOCALISATION, *TFIDF]
        found = {name: k2020[name] for name in (*DETECTION, "auc") if name in k2020}
        for name, columns in (found | {name: reranking[name] for name in wanted}).items():
            results[file.name.partition(".")[0]][name].append(bootstrap(columns, RESAMPLES, 0))
    return results


def cell(values: NDArray, sign: str = "") -> str:
    value, low, high = (f"{100 * part:{sign}.1f}" for part in with_interval(values).values())
    return f"{value} ({low} to {high})"


def table(title: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows))
    return f"### {title}\n\n" + "\n".join(lines) + "\n"


def result_rows(results: Results, rows: Iterable[Row], metrics: Iterable[str]) -> Iterator[list]:
    for row in rows:
        if seeds := [results[row.run][name] for name in metrics if row.run in results]:
            figures = " / ".join("–" if figure is None else str(figure) for figure in row.figures)
            yield [row.title, len(seeds[0]), *(cell(np.mean(one, 0)) for one in seeds), figures]


def detection_table(title: str, rows: Iterable[Row], results: Results) -> str:
    head = ("Model", "Seeds", *DETECTION.values(), "Paper")
    return table(title, head, result_rows(results, rows, DETECTION))


def example_rows(files: Iterable[Path]) -> Iterator[Sequence[object]]:
    counts: dict[str, Counter] = defaultdict(Counter)
    for file in files:
        for record in read_file(file):
            own = counts[file.parent.name]
            own["examples"] += 1
            for sentence in record["phrases"]["sentences"]:
                own.update(unit["label"] for unit in (*sentence["phrases"], *sentence["links"]))
    for kind, own in counts.items():
        ours = (own[name] for name in ("examples", "consistent", "inconsistent", "unlabeled"))
        paper = f"{published.EXAMPLES[kind]:,}" if kind in published.EXAMPLES else ""
        yield kind, *(f"{count:,}" for count in ours), paper


def claim_rows(results: Results) -> Iterator[Sequence[object]]:
    """A claim holds if both sets favour it, and one of them by more than its interval."""
    for claim in published.CLAIMS:
        gaps = {
            name: np.subtract(results[claim.better][name], results[claim.worse][name])
            for name in (*DECIDING, "auc")
        }
        deciding = [with_interval(gaps[name].mean(0)) for name in DECIDING]
        holds = all(gap["value"] > 0 for gap in deciding) and any(
            gap["low"] > 0 for gap in deciding
        )
        cells = (cell(gap.mean(0), "+") for gap in gaps.values())
        by_seed = ", ".join(f"{100 * gap[0]:+.1f}" for gap in gaps["auc"])
        yield claim.title, *cells, by_seed, "yes" if holds else "no"


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    examples = [file for file in files if file.parent.parent.name == "data"]
    results = measure(file for file in files if file not in examples)
    localisation = (
        *result_rows(results, [published.TFIDF], TFIDF),
        *result_rows(results, published.LOCALISATION, LOCALISATION),
    )
    tables = (
        table(
            "Table 1: synthetic examples, and their phrase and link labels",
            ("Data", "Examples", "Consistent", "Inconsistent", "Unlabeled", "Paper's examples"),
            example_rows(examples),
        ),
        detection_table("Table 2: error detection", published.DETECTION, results),
        table(
            "Table 3: corresponding sentences",
            ("Model", "Seeds", *LOCALISATION.values(), "Paper"),
            localisation,
        ),
        detection_table("Table 4: training data", published.DATA_ABLATION, results),
        detection_table("Table 6: span attention", published.POOLING, results),
        detection_table("Table 7: more training data", published.MORE_DATA_ABLATION, results),
        table(
            "The paper's claims, as paired differences",
            ("Claim", "K2020 BA", "Reranking", "K2020 AUC", "AUC by seed", "Held"),
            claim_rows(results),
        ),
    )
    click.echo("\n".join(tables), nl=False)


if __name__ == "__main__":
    main()
