"""Colours, icons and the small widgets that the panes share."""
