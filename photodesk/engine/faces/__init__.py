"""This package turns face embeddings into names.

`clustering` groups the faces, `attribution` works out who each group is, `beliefs` carries that to each
face, and `fusion` combines it with clothes and context to answer a question about some photos.
"""
