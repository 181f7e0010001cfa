"""The `quartum` command."""

from quartum.cli.app import main

__all__ = ["main"]
