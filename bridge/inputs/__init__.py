"""What all input goes through: its limits, its validation, files, pasted texts and units of length."""
