import io

import openpyxl


def workbook(rows, edit=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(content := io.BytesIO())
    return content.getvalue()
