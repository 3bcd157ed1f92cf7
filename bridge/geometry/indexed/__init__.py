"""A scene's grid, tokens, walls, regions and lights, each indexed by place and kept in step with the scene."""
