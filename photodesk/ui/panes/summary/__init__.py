"""These widgets belong to a summary. `controllers/summarizer.py` drives them."""
