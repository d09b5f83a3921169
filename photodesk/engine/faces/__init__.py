"""This package turns face embeddings into names.

`clustering` groups the faces and `tracks` follows them from frame to frame, both without any names.
`assignment` decides which face each name belongs to, and `attribution` who all the other faces are.
`fusion` combines those `beliefs` with the context, to answer a question about some photos.
"""
