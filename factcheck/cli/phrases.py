from factcheck.cli.command import command
from factcheck.cli.run import Input
from factcheck.cli.streaming import streams_records, threads
from factcheck.synth.label_stages import phrases_stage


@command("fc-phrases")
@streams_records
@threads
def main(records: Input, threads: int | None) -> int:
    """Add `phrases`: each sentence's phrases and the links between them.

    Reads the output of fc-parse or fc-arclabel from FILES or standard input. After fc-arclabel,
    each phrase and link is labelled consistent, inconsistent or unlabeled.

    \b
    Example:
      fc-parse summaries.jsonl | fc-phrases | jq '.phrases.sentences[].phrases[].text'
    """
    return records.pipe_on_cores(phrases_stage(), threads)
