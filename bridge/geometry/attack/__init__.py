"""What is measured between one attacker and one target: distance, light, sight and cover."""
