"""The engine computes events, places and name suggestions from arrays, without Qt, SQL, files or threads."""
