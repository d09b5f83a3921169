"""Who is likely to be in a photo."""
