"""The two places where an engine runs in live play: the websocket server, and the GM's browser."""
