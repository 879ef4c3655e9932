"""The command line."""

from redqueen.cli.entry import main

__all__ = ["main"]
