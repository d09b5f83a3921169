"""The header stands above the grid for some queries."""
