"""Scenes: tensors from the model's own code, as plain data. The page, the figures and notebooks draw these."""
