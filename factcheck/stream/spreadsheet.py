"""CSV and TSV, as spreadsheets save them."""

import csv
import io
import re

_DECIMAL_COMMA = re.compile(r"-?(?:\d{1,3}(?:[.\s]\d{3})+|\d+)(?:,\d+)?")
_EITHER_WAY = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def read_rows(text: str, delimiters: str) -> list[dict[str, str]]:
    """Spreadsheets in many languages save CSV with semicolons."""
    head = re.sub(r'"[^"]*"', "", text.lstrip().partition("\n")[0])
    delimiter = max(delimiters, key=head.count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows = [[cell.strip() for cell in row] for row in reader if "".join(row).strip()]
    if rows and 2 * rows[0].count("") > len(rows[0]):
        raise ValueError("the first row does not name the columns")
    if delimiter == ";":
        rows = _with_decimal_points(rows)
    names = [name or f"column {place}" for place, name in enumerate(rows[0] if rows else (), 1)]
    if len(set(names)) < len(names):
        raise ValueError("two columns have one name")
    for number, row in enumerate(rows, 1):
        if any(row[len(names) :]):
            raise ValueError(f"row {number} has more cells than the header")
    return [dict(zip(names, row, strict=False)) for row in rows[1:]]


def _with_decimal_points(rows: list[list[str]]) -> list[list[str]]:
    """Semicolons usually go with numbers such as 1.200,5. A clear one must show that they do."""
    cells = [cell for row in rows for cell in row]
    clear = [cell for cell in cells if not _EITHER_WAY.fullmatch(cell)]
    if any("," in cell and _DECIMAL_COMMA.fullmatch(cell) for cell in clear):
        return [[_pointed(cell) for cell in row] for row in rows]
    if len(clear) < len(cells) and not any(re.fullmatch(r"-?\d+\.\d+", cell) for cell in clear):
        unclear = next(filter(_EITHER_WAY.fullmatch, cells))
        raise ValueError(f"{unclear} could have decimals or thousands")
    return rows


def _pointed(cell: str) -> str:
    return re.sub(r"[.\s]", "", cell).replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell
