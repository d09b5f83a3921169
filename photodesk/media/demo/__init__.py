"""The made-up pictures of the demo."""
