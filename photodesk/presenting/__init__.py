"""This package lays photos out as a book or a movie. It paints with Qt, but needs no window."""
