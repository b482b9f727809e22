import io
from datetime import datetime

import openpyxl

from companion.files.spreadsheet import csv_file, xlsx_file

NAMES = ["=1+1", "{=A1}", "007", "https://example.invalid", "<r><t>x</t></r>", "Żółw; 鳥, “é”"]


def test_in_the_excel_file_text_stays_text_and_figures_stay_figures():
    when = datetime(2026, 3, 1, 20, 30)
    content = xlsx_file([("player", "date", "total"), *((name, when, -4) for name in NAMES)])
    sheet = openpyxl.load_workbook(io.BytesIO(content)).active
    assert list(sheet.values)[1:] == [(name, when, -4) for name in NAMES]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}


def test_no_part_of_a_name_is_a_formula_however_the_file_is_split():
    text = csv_file([("x;=1+1;", "@a", "a\t-1", -4)]).decode("utf-8-sig")
    assert text.strip() == "x;'=1+1;,'@a,a\t'-1,-4"
