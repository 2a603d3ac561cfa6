"""What a decoder-only model is told: a template's turns, in the model's own chat format."""
