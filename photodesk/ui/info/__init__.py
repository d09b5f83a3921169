"""The info pane."""
