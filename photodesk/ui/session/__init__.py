"""This package holds what all panes share: the query, the selection, caches and running jobs."""
