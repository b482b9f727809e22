"""Tables as files that a spreadsheet opens properly. In both kinds, text is never a formula."""

import csv
import io
import re
from collections.abc import Sequence
from datetime import datetime

Rows = Sequence[Sequence[str | int | datetime]]
"""The first row has the headings. Times are local, with no zone."""

# Where commas are decimal points, a spreadsheet splits the file at semicolons and ignores quotes.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])|^(?=[\t\r])')


def csv_file(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _csv_cell(value: str | int | datetime) -> str | int:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return _FORMULA.sub(r"\1'", value) if isinstance(value, str) else value


def xlsx_file(rows: Rows) -> bytes:
    from xlsxwriter import Workbook

    file = io.BytesIO()
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        sheet = book.add_worksheet()
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                if value == "" or not isinstance(value, str):
                    sheet.write(down, across, value)
                elif value.startswith("<r>"):  # in one piece, XlsxWriter would take it for markup
                    sheet.write_rich_string(down, across, value[0], value[1], value[2:])
                else:
                    sheet.write_string(down, across, value)
        sheet.set_row(0, None, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(rows[0]) - 1, 17)
    return file.getvalue()
