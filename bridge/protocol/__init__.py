"""The messages that an engine takes, and their form on the wire. docs/protocol.md is their reference."""
