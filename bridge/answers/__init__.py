"""The questions about a map, each of which puts geometry's findings to a ruleset; and what a player may learn."""
