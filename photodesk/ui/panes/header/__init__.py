"""What stands above the grid for some queries."""
