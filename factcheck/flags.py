"""Turn judged units and a threshold into flags. No model is needed."""

from bisect import bisect_right

from factcheck.records import Check, CheckedSentence, Flag, Unit, overlap
from factcheck.syntax.phrases import has_letters


def make_flags(
    summary: str, sentences: list[CheckedSentence], units: list[Unit], threshold: float
) -> list[Flag]:
    """One flag for each run of units under the threshold that no other word interrupts."""
    starts = [sentence["start"] for sentence in sentences]
    runs: list[tuple[int, list[Unit]]] = []
    reach = 0
    for unit in sorted(units, key=lambda unit: unit["start"]):
        if unit["score"] >= threshold:
            continue
        number = bisect_right(starts, unit["start"]) - 1
        if runs and runs[-1][0] == number and not has_letters(summary[reach : unit["start"]]):
            runs[-1][1].append(unit)
        else:
            runs.append((number, [unit]))
        reach = max(reach, unit["end"])
    return [_flag(summary, sentences[number], run) for number, run in runs]


def make_check(
    summary: str, sentences: list[CheckedSentence], units: list[Unit], threshold: float, model: str
) -> Check:
    flags = make_flags(summary, sentences, units, threshold)
    return Check(
        verdict="inconsistent" if flags else "consistent",
        score=min((unit["score"] for unit in units), default=1.0),
        threshold=threshold,
        model=model,
        sentences=sentences,
        units=units,
        flags=flags,
    )


def _flag(summary: str, sentence: CheckedSentence, run: list[Unit]) -> Flag:
    worst_first = sorted(run, key=lambda unit: unit["score"])
    start, end = run[0]["start"], max(unit["end"] for unit in run)
    flag = Flag(
        start=start,
        end=end,
        text=summary[start:end],
        score=worst_first[0]["score"],
        kind=worst_first[0]["kind"],
        evidence=[
            {name: value for name, value in pointer.items() if name != "score"}
            for pointer in sentence["evidence"]
        ],
    )
    for unit in worst_first:
        if "related" in unit and not overlap(unit["related"], flag):
            flag["related"] = unit["related"]
            break
    return flag
