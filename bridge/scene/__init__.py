"""Foundry's documents, reduced to what the engine reads."""
