"""This package picks the best few of many photos, following Sinha 2011."""
