"""The papers' experiments, which `photodesk evaluate` runs, and the training of the shipped models."""
