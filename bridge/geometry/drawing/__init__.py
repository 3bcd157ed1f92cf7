"""Polygons for the viewer and the sandbox. Only this folder uses shapely, and no answer depends on it."""
