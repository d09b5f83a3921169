"""The map shows where the photos were taken."""
