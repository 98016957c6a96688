"""Starts the app. This is the file that Hugging Face Spaces runs."""

from explain.app import build_app, launch

demo = build_app()

if __name__ == "__main__":
    launch(demo)
