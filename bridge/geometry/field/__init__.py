"""Which cells around a token can share their measurements, so that a field of fire is quick."""
