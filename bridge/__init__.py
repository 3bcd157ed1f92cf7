"""DPS Bridge. The Python package is internal: docs/development.md lists what is public."""

__version__ = "0.1.0"
