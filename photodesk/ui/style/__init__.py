"""This package holds the colours, the icons and the small widgets that the panes share."""
