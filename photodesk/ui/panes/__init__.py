"""The panes are the widgets that the main window is made of."""
