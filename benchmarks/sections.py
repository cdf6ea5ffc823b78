"""What is timed. Each section prints its rows as they finish, and yields its figures for bars."""

import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.inputs import Inputs, read_records
from benchmarks.timing import Timer
from factcheck.cli.command import collect_seldom
from factcheck.records import Record
from factcheck.sources import source_sentences

BASELINE, INSIDE = "python -m benchmarks.baselines", "python -m benchmarks.inside"


class Bar(NamedTuple):
    what: str
    figure: str
    bar: str
    goal: str = ""


def news(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """News summaries, against the baselines"""
    records = inputs.news(300)
    # So that the first to use BERT is not charged for a download or a cold disk.
    timer.run(f"{BASELINE} paper float32 -")
    ours = timer.run("fc-score", records).show("`fc-score`")
    for name, command, bar, goal in (
        ("the paper's recipe, float32", "paper float32", "10×", "25×"),
        ("the chunk method", "chunks", "5×", "12×"),
    ):
        # The machine's speed drifts, and a short run can fall in a fast or a slow spell.
        before, run = ours, timer.run(f"{BASELINE} {command} -", records)
        ours = timer.run("fc-score", records)
        ratio = f"{2 * run.seconds / (before.seconds + ours.seconds):.2f}×"
        run.show(name, f"{ratio} the mean of the rows above and below")
        ours.show("`fc-score`")
        yield Bar(f"`fc-score` on {len(records)} news summaries, against {name}", ratio, bar, goal)
    part = timer.run(f"{BASELINE} paper bfloat16 -", inputs.news(20))
    # Start-up is paid once.
    whole = part.seconds + part.figures["seconds"] * (ours.sentences / part.sentences - 1)
    note = f"a part; all would take about {whole:.0f} s, {whole / ours.seconds:.1f}×"
    part.show("the paper's recipe, bfloat16", note)


def loaded(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """The first result, and the work once loaded"""
    one = timer.run("fc-score", inputs.news(1))
    one.show("`fc-score`, one news summary", f"answers after {one.first:.2f} s")
    yield Bar("first result", f"{one.first:.1f} s", "under 6 s", "under 2 s")
    run = timer.run(f"{INSIDE} score -", inputs.news(50))
    seconds, encoder, tokens = (run.figures[name] for name in ("seconds", "encoder", "tokens"))
    note = f"once loaded, {seconds:.2f} s; {encoder:.2f} s in the encoder"
    run.show("`fc-score`'s stage, news", f"{note}, at {tokens / encoder:,.0f} tokens/s")
    share = f"{1 - encoder / seconds:.0%}"
    yield Bar("share outside the encoder, once loaded", share, "under 25%", "under 10%")
    run = timer.run(f"{INSIDE} api -", inputs.news(10))
    each = run.figures["seconds"] / run.records
    run.show("`Checker.check`, news", f"once loaded, {each:.2f} s a call")


def records(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """More and more short, distinct records"""
    *_, fewer, more = (
        timer.run("fc-score", inputs.short(count)).show("`fc-score`")
        for count in (1, 100, 1_000, 10_000)
    )
    yield Bar(
        f"peak memory of `fc-score`, {fewer.records:,} and {more.records:,} records",
        f"{fewer.megabytes / 1000:.2f} and {more.megabytes / 1000:.2f} GB",
        "flat, 2 GB",
        "1 GB",
    )


def sources(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """The same summaries with longer and longer sources"""
    counts = []
    for words in (100, 1_000, 2_000, 20_000):
        given = inputs.with_sources_of(words, 6)
        run = timer.run(f"{INSIDE} score -", given)
        seconds, tokens = run.figures["seconds"], run.figures["tokens"]
        note = f"once loaded, {seconds:.2f} s; {tokens:,} tokens encoded"
        run.show(f"`fc-score`'s stage, {words:,} words", note)
        counts.append(tokens)
    # Against their own tenths, since one story is harder to split than another.
    texts = [record["source"] for record in given]
    tenths = [
        text[n * len(text) // 10 : (n + 1) * len(text) // 10] for text in texts for n in range(10)
    ]
    split, tokens = 10 * _split_ratio(texts, tenths), counts[-1] / counts[-2]
    yield Bar("a source 10 times as long: time to split", f"{split:.1f}×", "at most 10×")
    yield Bar("a source 10 times as long: tokens encoded", f"{tokens:.2f}×", "about the same")


def kinds(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """Other kinds of input"""
    games = "corpus/rotowire-games"
    for command, name, given in (
        ("fc-score", "many summaries of one source", inputs.of_one_source(20)),
        ("fc-score", "LLM summaries", inputs.sample("test/ragtruth-summary", 5)),
        ("fc-score", "games", inputs.sample(games, 27)),
        ("fc-attn", "games", inputs.sample(games, 3)),
    ):
        timer.run(command, given).show(f"`{command}`, {name}")
    yield from ()


def commands(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """The other commands. Those with no model get their input repeated"""
    chosen = timer.run("fc-select", inputs.sample("corpus/cnndm", 1_000)).show("`fc-select`, news")
    some = islice(read_records(chosen.output), inputs.count(8))
    made = timer.run("fc-generate", some).show("`fc-generate`")
    groups = {
        "labelled news summaries": inputs.news(20),
        "labelled sentences, each with a whole story": _labelled(inputs, 40),
        "generated examples": list(read_records(made.output)),
    }
    every = [record for group in groups.values() for record in group]
    parsed = read_records(timer.run("fc-parse", every).show("`fc-parse`").output)
    for name, group in groups.items():
        given = _repeated(timer, list(islice(parsed, len(group))), inputs.count(3_000))
        for command in ("fc-arclabel", "fc-phrases"):
            alone = timer.run(f"{command} --threads 1", given)
            run = timer.run(command, given)
            run.show(f"`{command}`, {name}", f"{alone.rate:,.0f} sentences/s on one core")
            yield Bar(f"`{command}`, {name}", f"{run.rate:,.0f} sentences/s", "3,000", "10,000")
            given = run.output
    checked = list(read_records(timer.run("fc-score", inputs.news(5)).output))
    for command in ("fc-show", "fc-eval"):
        timer.run(command, _repeated(timer, checked, inputs.count(1_000))).show(f"`{command}`")


def start(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """Start-up, the best of two"""

    def best(command: str) -> float:
        runs = (timer.run(command) for _ in range(2))
        return min(runs, key=lambda run: run.seconds).show(f"`{command}`").seconds

    torch = best("python -c 'import torch'")
    names = "select generate parse arclabel phrases train score attn show eval".split()
    for what, group in (
        ("the slowest `--help`", [f"fc-{name} --help" for name in names]),
        ("the slowest on empty input", ["fc-arclabel", "fc-phrases", "fc-show"]),
    ):
        share = max(map(best, group)) / torch
        yield Bar(f"{what}, as a share of `import torch`", f"{share:.0%}", "under 25%")


def training(timer: Timer, inputs: Inputs) -> Iterator[Bar]:
    """Training"""
    full = timer.run(f"{BASELINE} training 5")
    usual = full.figures["examples"] / full.figures["seconds"]
    full.show("BERT-base, float32, 512 tokens", f"{usual:.2f} examples/s after the first step")
    # A claim in its own words is read against three times the evidence.
    for name, records in (
        ("abstractive claims", _labelled(inputs, 96)),
        ("news summaries", inputs.sample("dev/aggrefact-cnndm", max(40, round(16 / inputs.scale)))),
    ):
        given = timer.save(records)
        for command in ("fc-parse", "fc-arclabel", "fc-phrases"):
            given = timer.run(command, given).output
        run = timer.run(f"{INSIDE} training - '{timer.new_path()}'", given)
        rate = run.figures["examples"] / run.figures["seconds"]
        run.show(f"`fc-train`, {name}", f"{rate:.2f} examples/s after the first step")
        what = f"`fc-train` on {name}, against full float32 training at 512 tokens"
        yield Bar(what, f"{rate / usual:.1f}×", "10×", "25×")


SECTIONS: dict[str, Callable[[Timer, Inputs], Iterator[Bar]]] = {
    section.__name__: section
    for section in (news, loaded, records, sources, kinds, commands, start, training)
}


def _labelled(inputs: Inputs, count: int) -> list[Record]:
    """At any scale, enough for two steps of training, and more sources than a cache holds."""
    return inputs.sample("train/defacto", max(count, round(32 / inputs.scale)))


def _repeated(timer: Timer, records: list[Record], count: int) -> Path:
    return timer.save(islice(cycle(records), count))


def _split_ratio(texts: list[str], others: list[str]) -> float:
    """The median of many pairs of runs, since each is short."""

    def seconds(sources: list[str]) -> float:
        began = time.perf_counter()
        for source in sources:
            source_sentences(source)
        return time.perf_counter() - began

    collect_seldom()
    return median(seconds(texts) / seconds(others) for _ in range(25))
