"""This package reads metadata from outside a photo's own file: sidecars, and other organizers' files.

`protocol` says what a source is, `central` is the base for a catalog of photos that lie elsewhere, and
`registry` lists the sources. Each of the other modules is one source.
"""
