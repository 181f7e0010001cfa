"""Workbooks. An .xlsx file is changed in place, part by part; .xls and .ods files are read, and written as .xlsx."""
