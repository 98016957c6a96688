class InputError(ValueError):
    """Input that can't be used. The message is one line, and is written for whoever gave the input."""
