"""One small log in every format."""

import csv
import io
import json
import zipfile
from datetime import datetime

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

HEADER = ["user", "action", "time"]
ROWS = [
    ["007", "open", datetime(2024, 3, 25, 9, 5)],
    [7, 'say, "two"\nlines', datetime(2024, 3, 25, 9, 5, 30, 250_000)],
    ["NA", "café", datetime(2024, 3, 26)],
    ["007", "close", datetime(2024, 4, 2, 23, 59, 59)],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_zip(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def as_xlsx(sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        change(sheet)
    packed = io.BytesIO()
    book.save(packed)
    return packed.getvalue()


def as_ods(rows):
    def cell(value):
        if isinstance(value, datetime):
            date = value.isoformat()
            return f'<table:table-cell office:value-type="date" office:date-value="{date}"/>'
        text = "".join(f"<text:p>{line}</text:p>" for line in str(value).split("\n"))
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<table:table table:name="Log">{body}</table:table>',
        }
    )


def as_parquet(columns, **options):
    packed = io.BytesIO()
    pq.write_table(pa.table(columns), packed, **options)
    return packed.getvalue()


def as_json_lines(records):
    return "\n".join(json.dumps(record, default=str) for record in records).encode()


CSV = as_csv([HEADER, *ROWS])
FORMATS = {
    "xlsx": as_xlsx({"Log": [HEADER, *ROWS]}),
    "ods": as_ods([HEADER, *ROWS]),
    "parquet": as_parquet(
        {h: [str(row[h]) if h == "user" else row[h] for row in RECORDS] for h in HEADER}
    ),
    "json lines": as_json_lines(RECORDS),
    "json array": json.dumps(RECORDS, default=str, indent=2).encode(),
    "wrapped json": json.dumps({"count": 4, "events": RECORDS}, default=str).encode(),
    "zip": as_zip({"log.csv": CSV, "__MACOSX/._log.csv": b"\0\5", "README.txt": "About"}),
}
