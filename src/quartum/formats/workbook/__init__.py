"""Workbooks. An .xlsx file is changed in place, part by part; .xls and .ods files are read, and written as .xlsx.

`opening` and `saving` are the way in. `xlsx` and `values` read; `editing`, `styles`, `notes`, `note_boxes` and
`ranges` write, through `package` and `markup`; `marks` finds what was written before; `xls` and `ods` read values into
a `converted` sheet; `creating` makes new files.

The parts are edited with lxml, which keeps prefixes and unknown elements. openpyxl drops what it does not model,
excelize 0.1 rewrites parts that did not change and loses check boxes, and xlinject 0.2 writes no styles or notes.
python-calamine reads an error as an empty cell, which would be filled over, so xlrd reads .xls and lxml reads .ods.

Results have been checked against ECMA-376's schema for sheets, and opened in LibreOffice but not in Excel.
"""
