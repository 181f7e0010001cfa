"""The text of one file, with its title, headings and lines or pages."""
