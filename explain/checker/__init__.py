"""Compares someone's mask, index or layer with the geometry, and names the mistake."""
