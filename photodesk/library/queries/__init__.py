"""These operations only read: searches, views, and what the sidebar, the map and the timeline show."""
