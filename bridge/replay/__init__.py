"""The scene log: writing it, computing it again, and drawing it. docs/log-format.md states the format."""
