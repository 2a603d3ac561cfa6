"""The model in training: its initial weights, its vocabulary and its forward pass."""
