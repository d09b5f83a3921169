"""The grid shows the photos as thumbnails."""
