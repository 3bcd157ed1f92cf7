"""The typed values that the layers hand on: geometry's situation, and the rules' result."""
