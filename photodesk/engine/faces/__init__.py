"""From embeddings to who is who: groups, their names, and one probability with the context."""
