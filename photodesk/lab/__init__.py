"""This package holds the experiments of `photodesk evaluate`, and trains the built-in network."""
