"""The faces that analysis found, joined with the names."""
