"""Figures in the plane, and an index for them. Nothing here knows of Foundry or a scene."""
