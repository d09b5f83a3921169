"""The search box shows the query as chips, and completes what is typed."""
