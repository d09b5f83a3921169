"""This package is the command line. It needs no display and never imports Qt."""
