"""One command for each shipped model: `python -m recipes.NAME DATA`."""
