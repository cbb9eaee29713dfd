"""Small files for the reader's tests, made by libraries other than those that read them."""

import io
import zipfile

import openpyxl

from ashdeck.tables.reader import read_table


def read(text, **options):
    return read_table(text.encode(), **options)


def contents(table):
    return [list(table.columns), *table.rows()]


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def workbook(*, merged=(), formats=None, **sheets):
    book = book_of(**sheets)
    for sheet in book:
        for cells in merged:
            sheet.merge_cells(cells)
        for cell, code in (formats or {}).items():
            sheet[cell].number_format = code
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def edited(data, part, old, new):
    """The workbook with a piece of one part's XML replaced."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w", 8) as target:
        assert old in source.read(part)
        for name in source.namelist():
            xml = source.read(name)
            target.writestr(name, xml.replace(old, new) if name == part else xml)
    return file.getvalue()
