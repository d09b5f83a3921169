"""The timeline shows when the photos were taken."""
