"""The search box, with its chips and completions."""
