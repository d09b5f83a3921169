"""The info pane, with its histogram and its list of all metadata."""
