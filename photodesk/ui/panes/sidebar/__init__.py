"""The sidebar, and what can be dragged within it or onto it."""
