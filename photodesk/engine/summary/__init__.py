"""The best few of many photos, after Sinha, Mehrotra and Jain 2011."""
