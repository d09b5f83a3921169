"""The papers' experiments, and fitting, on collections whose truth is known."""
