from factcheck.cli.command import command
from factcheck.cli.run import Input
from factcheck.cli.streaming import streams_records, threads
from factcheck.synth.label_stages import arclabel_stage


@command("fc-arclabel")
@streams_records
@threads
def main(records: Input, threads: int | None) -> int:
    """Add `arcs`: a label for each word and arc, and each sentence's corresponding sentences.

    Reads the output of fc-parse from FILES or standard input. Labels come from `spans`, or else
    from the difference to a `corrected` summary, or else from `label`. With none of these, they
    come from comparing the summary's arcs with those of `inputs`, `reference` and `best`.

    \b
    Example:
      fc-parse labelled.jsonl | fc-arclabel | fc-phrases | fc-train -o model
    """
    return records.pipe_on_cores(arclabel_stage(), threads)
