"""The work behind the Denoise tab and its API route."""
