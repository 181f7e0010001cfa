"""The workbench: a local page and its JSON routes, a thin front on the public API."""
