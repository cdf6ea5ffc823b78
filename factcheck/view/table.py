"""An evaluation report as a table."""

import re

from rich import box
from rich.table import Table
from rich.text import Text

from factcheck.records import Record
from factcheck.view.console import draw
from factcheck.view.text import inert

_TITLES = {"auc": "AUC", "macro_f1": "macro-F1", "f1": "F1", "tfidf": "tf-idf", "_": " "}


def draw_metrics(report: Record) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("metric")
    table.add_column("%", justify="right")
    table.add_column("95% interval", justify="right")
    for name, metric in report["metrics"].items():
        low, high = metric["low"], metric["high"]
        interval = "" if low is None else f"{100 * low:.1f} to {100 * high:.1f}"
        own, colon, kind = name.partition(":")
        title = re.sub("|".join(_TITLES), lambda part: _TITLES[part[0]], own)
        title += f": {inert(kind)}" if colon else ""
        table.add_row(title, f"{100 * metric['value']:.1f}", interval)

    counts = ", ".join(
        f"{report[name]} {name}" for name in ("consistent", "inconsistent", "failed")
    )
    pairs = f"; {report['pairs']} pairs" if report["pairs"] else ""
    settings = report["settings"]
    models, thresholds = (", ".join(map(str, settings[name])) for name in ("models", "thresholds"))
    method = f"{settings['resamples']} resamples, seed {settings['seed']}"
    draw(
        table,
        "",
        f"{report['records']} records: {counts}{pairs}",
        Text(inert(f"model {models}; threshold {thresholds}; {method}"), "dim"),
    )
