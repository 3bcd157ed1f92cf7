"""Characters between CODA and d20. docs/convert.md gives the rules and their sources."""
