"""A script that turns the workbook on standard input into JSON on standard output.

Calamine holds a sheet as a full grid and aborts its process if memory runs out, which one stray
cell in a far corner can cause. So it runs here, under a cap, and not in the dashboard's server.
"""

import csv
import io
import json
import sys
from typing import Any

DAMAGED = 3
PASSWORD = 4
TOO_LARGE = 5


def main(memory: int, wanted: list[str] | None) -> None:
    """Prints each sheet's name, with its CSV text and height if it is wanted.

    `None` wants every visible sheet.
    """
    import python_calamine as calamine

    data = sys.stdin.buffer.read()
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        cap = memory if hard == resource.RLIM_INFINITY else min(memory, hard)
        resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sheets = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == calamine.SheetTypeEnum.WorkSheet:
                visible = about.visible == calamine.SheetVisibleEnum.Visible
                read = visible if wanted is None else about.name in wanted
                sheets[about.name] = _as_csv(book, about.name) if read else None
    except calamine.PasswordError:
        sys.exit(PASSWORD)
    except (calamine.CalamineError, OSError, ValueError) as error:
        sys.exit(TOO_LARGE if "limit" in str(error) else DAMAGED)
    print(json.dumps(sheets))


def _as_csv(book: Any, name: str) -> tuple[str, int]:
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    rows = sheet.to_python(skip_empty_area=False)
    # A cell that is merged down several rows speaks for each of them.
    for (top, left), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_spell, row) for row in rows)
    return text.getvalue(), len(rows)


def _spell(value: object) -> str:
    if isinstance(value, str):
        return value.replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
