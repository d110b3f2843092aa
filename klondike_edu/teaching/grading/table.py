"""A CSV file from a course system, read as it was saved, perhaps by Excel."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from klondike_edu.teaching.grading.names import key

MAX_BYTES = 20_000_000
# A line with fewer than three cells, above the headings, is a title or Excel's "sep=;".
_HEADINGS = re.compile(r"(?<![^\r\n])[,;\t]*([^,;\t\r\n]+[,;\t]+){2}[^,;\t\r\n][^\r\n]*")


class Table:
    """A CSV file's headings and rows, all of one length."""

    def __init__(self, path: Path, encoding: str) -> None:
        self.name = path.name
        text = _read(path, encoding)
        csv.field_size_limit(MAX_BYTES)  # Moodle puts a student's online text into one cell.
        headings = _HEADINGS.search(text)
        self.separator = max(",;\t", key=headings[0].count) if headings else ","
        table = io.StringIO(text[headings.start() :] if headings else "", newline="")
        lines = [row for row in csv.reader(table, delimiter=self.separator) if "".join(row).strip()]
        if text.count('"') % 2:  # The rows after it would vanish into one cell.
            raise ValueError(f"{self.name} has an unclosed quotation mark. Download it again.")
        if len(lines) < 2:
            raise ValueError(f"{self.name} holds no table of students. Download it again.")
        width = max(number for number, cell in enumerate(lines[0], start=1) if cell.strip())
        for line in lines:
            if "".join(line[width:]).strip():
                raise ValueError(
                    f'The row "{line[0]}" of {self.name} has more cells than there are headings. '
                    "Mend it, or download the file again."
                )
        self.headings, *self.rows = [(line + [""] * width)[:width] for line in lines]

    def column(self, heading: str) -> int | None:
        """The one column with this heading, in any letter case."""
        found = [n for n, cell in enumerate(self.headings) if key(cell) == key(heading)]
        return found[0] if len(found) == 1 else None

    def listed(self, columns: list[int]) -> str:
        return ", ".join(f'"{self.headings[column].strip()}"' for column in columns)

    def csv(self, separator: str, columns: Sequence[int]) -> str:
        text, rows = io.StringIO(), [self.headings, *self.rows]
        csv.writer(text, delimiter=separator).writerows([row[n] for n in columns] for row in rows)
        return text.getvalue()


def number(cell: str) -> float | None:
    """The number in a cell, with a decimal point or a decimal comma."""
    match = re.fullmatch(r"(-?\d+)(?:[.,\u066b](\d+))?", cell.strip())
    return float(f"{match[1]}.{match[2] or 0}") if match else None


def _read(path: Path, encoding: str) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ValueError(f"{path.name} is over {MAX_BYTES // 10**6} MB. Is it the right file?")
        text = path.read_bytes().decode(encoding)
    except OSError as error:
        raise ValueError(f"Can't read {path}: {error.strerror}. Check its name.") from None
    except LookupError:
        raise ValueError(f"--csv-encoding {encoding} is no encoding. Try cp1252.") from None
    except UnicodeError:
        raise ValueError(
            f'{path.name} is not {encoding} text. In Excel, save it as "CSV UTF-8". Or name its '
            'encoding: --csv-encoding cp1252 for a western "CSV", utf-16 for "Unicode Text".'
        ) from None
    return text.removeprefix("\ufeff")
