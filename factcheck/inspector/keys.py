"""Every key of the main screen, and the help that lists them."""

from rich.table import Table
from textual.binding import Binding

# The label, what it does, and each key's action.
_KEYS: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("← →", "previous and next word", {"left": "words(-1)", "right": "words(1)"}),
    ("↑ ↓", "line up and down", {"up": "lines(-1)", "down": "lines(1)"}),
    ("PgUp PgDn", "scroll the source", {"pageup": "source(-1)", "pagedown": "source(1)"}),
    ("Tab", "next flag; with Shift, previous", {"tab": "flags(1)", "shift+tab": "flags(-1)"}),
    ("n p", "next and previous record", {"n": "records(1)", "p": "records(-1)"}),
    ("l", "list the records; s there sorts by score", {"l": "list"}),
    ("t", "pick an entity's table", {"t": "entities"}),
    ("m", "word-by-record heatmap", {"m": "matrix"}),
    ("c", "colour by attention or by chance of error", {"c": "colours"}),
    (
        "+ -",
        "raise and lower the threshold",
        {"plus,equals_sign": "threshold(0.05)", "minus": "threshold(-0.05)"},
    ),
    ("u", "hide or show unsupported flags", {"u": "unsupported"}),
    ("a", "accept the flag's correction", {"a": "app.accept"}),
    ("e", "edit the sentence", {"e": "app.edit"}),
    ("z", "undo", {"z,ctrl+z": "app.undo"}),
    (
        "w o",
        "mark the flag or word as wrong, or as OK",
        {"w": "app.decide(True)", "o": "app.decide(False)"},
    ),
    ("r", "mark the record as fully reviewed", {"r": "app.reviewed"}),
    ("s", "save every record", {"s,ctrl+s": "app.save"}),
    ("S H", "save the view as SVG, or as HTML", {"S": "app.export_svg", "H": "app.export_html"}),
    ("? q", "this help; quit", {"question_mark": "help", "q,ctrl+c": "app.quit"}),
)
BINDINGS = [Binding(key, action) for _, _, actions in _KEYS for key, action in actions.items()]
HINTS = "Tab flag  a accept  e edit  n/p record  l list  m matrix  s save  ? keys  q quit"


def help_table() -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    for label, meaning, _ in _KEYS:
        table.add_row(label, meaning)
    return table
