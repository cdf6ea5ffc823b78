"""The rows of the SumPhrase paper's tables: our run for each, and the figures that it published."""

from typing import NamedTuple

ALL = "fusion+comp+para+ref"
DEFAULT_RUN = f"{ALL}+factcc+rules-default"


class Row(NamedTuple):
    """`figures` are percentages, in the order of the table's columns."""

    title: str
    run: str
    figures: tuple[float | None, ...] = ()


class Claim(NamedTuple):
    title: str
    better: str
    worse: str


EXAMPLES = {"para": 46_925, "fusion": 72_093, "comp": 47_296, "ref": 107_278}

_EVERYTHING = Row("ALL", f"{ALL}-phrase", (85.2, 75.9, 84.7))
_FUSION_AND_COMP = Row("fusion+comp", "fusion+comp-phrase", (82.5, 68.7, 84.3))
_NOT_IN_THE_PAPER = (
    Row("SumPhrase, first 512 tokens", f"{ALL}-first"),
    Row("SumPhrase, selected evidence", f"{ALL}-selected"),
    Row("default encoder, ALL and rules", DEFAULT_RUN),
)

DETECTION = (
    Row("sentence (FactCC), transformations", "factcc-sentence", (72.7, 70.6, 70.0)),
    Row("sentence, ALL", f"{ALL}-sentence"),
    Row("arc (DAE), transformations", "factcc-arc", (76.7, None, None)),
    Row("arc (DAE), para", "para-arc", (72.1, None, None)),
    Row("arc (DAE), ALL", f"{ALL}-arc", (82.7, 75.4, 85.9)),
    Row("SumPhrase", f"{ALL}-multi", (85.3, 76.5, 86.0)),
    _EVERYTHING._replace(title="SumPhrase (-multi)"),
    *_NOT_IN_THE_PAPER,
)
TFIDF = Row("SumFC (tf-idf)", f"{ALL}-multi", (97.0, 97.0))
LOCALISATION = (Row("SumPhrase", f"{ALL}-multi", (99.2, 98.0)), *_NOT_IN_THE_PAPER)
DATA_ABLATION = (
    Row("fusion", "fusion-phrase", (81.1, 66.3, 83.4)),
    Row("comp", "comp-phrase", (50.0, 46.7, 54.9)),
    Row("para", "para-phrase", (73.4, 70.8, 78.4)),
    _FUSION_AND_COMP,
    Row("fusion+para", "fusion+para-phrase", (82.8, 68.1, 84.4)),
    Row("fusion+comp+para", "fusion+comp+para-phrase", (83.7, 70.0, 85.1)),
    _EVERYTHING,
)
POOLING = (
    Row("span attention", f"{ALL}-phrase", (85.2, 75.9, None)),
    Row("average", f"{ALL}-average", (83.8, 74.6, None)),
)
MORE_DATA_ABLATION = (
    _FUSION_AND_COMP,
    Row("fusion+ref", "fusion+ref-phrase", (79.5, 71.6, 85.2)),
    Row("para+comp", "para+comp-phrase", (69.3, 70.2, 80.3)),
    Row("para+ref", "para+ref-phrase", (65.5, 69.1, 77.7)),
    _EVERYTHING,
)
CLAIMS = (
    Claim("fusion data helps most: fusion minus para", "fusion-phrase", "para-phrase"),
    Claim("phrases beat arcs", f"{ALL}-phrase", f"{ALL}-arc"),
    Claim("multi-task helps", f"{ALL}-multi", f"{ALL}-phrase"),
    Claim("span attention helps", f"{ALL}-phrase", f"{ALL}-average"),
)
