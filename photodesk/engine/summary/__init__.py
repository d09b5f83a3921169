"""The best few of many photos, after Sinha 2011."""
