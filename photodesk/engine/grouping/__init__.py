"""Events, places, trips, stacks and duplicates."""
