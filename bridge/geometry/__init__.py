"""Distance, light and cover on a scene. docs/geometry.md states the rules."""
