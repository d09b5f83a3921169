"""Writing copies of photos, galleries and contact sheets."""
