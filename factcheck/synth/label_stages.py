"""fc-arclabel and fc-phrases as stages. They import nothing that runs a model."""

from factcheck.records import Record
from factcheck.stream.fields import Fields, read_texts
from factcheck.stream.keys import ARCS, PARSE, PHRASES, SELECTION
from factcheck.stream.runner import Stage
from factcheck.syntax.phrases import group
from factcheck.synth.labels import label_arcs


def arclabel_stage() -> Stage:
    def prepare(record: Record, fields: Fields) -> Record:
        parse = PARSE.read(record, fields)
        selection = SELECTION.read(record, fields) if SELECTION.is_in(record) else {}
        texts = read_texts(record, fields)
        return {"sentences": label_arcs(record, texts, parse, selection.get("corresponding"))}

    return Stage(ARCS.command, ARCS, prepare)


def phrases_stage() -> Stage:
    def prepare(record: Record, fields: Fields) -> Record:
        sentences = PARSE.read(record, fields)["summary"]
        if not ARCS.is_in(record):
            return {"sentences": [group(sentence) for sentence in sentences]}
        labels = ARCS.read(record, fields)["sentences"]
        return {"sentences": [group(*pair) for pair in zip(sentences, labels, strict=True)]}

    return Stage(PHRASES.command, PHRASES, prepare)
