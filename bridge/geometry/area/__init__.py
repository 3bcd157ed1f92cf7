"""An area of effect: its solid, what lies in it, what it gets to, and where best to put it."""
