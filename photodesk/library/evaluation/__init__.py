"""The papers' experiments and our own, on the library, a table or a simulated family."""
