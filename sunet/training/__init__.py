"""Training a denoiser on a folder of clean photos."""
