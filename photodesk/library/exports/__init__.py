"""This package writes copies of photos, web galleries and contact sheets."""
