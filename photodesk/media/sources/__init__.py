"""This package reads metadata from outside a photo's own file: sidecars, and other organizers' files.

`protocol` says what a source is, and `registry` lists the sources. `entries` is the base for one that has an
index of many photos, and `central` for a catalog of photos that lie elsewhere. `databases`, `json_files` and
`moved_folders` help those. Each of the other modules is one source.
"""
