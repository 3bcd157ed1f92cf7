"""DPS Bridge. docs/python.md describes what other programs may use; the rest of the package is internal."""

__version__ = "0.2.0"
