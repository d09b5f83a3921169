"""This package runs the face and scene models over the photos, and reads their results."""
