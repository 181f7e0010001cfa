"""Pictures, drawn with Matplotlib. Import these modules inside `needs_extra("plot")`."""
