"""The window, with one folder for each pane."""
