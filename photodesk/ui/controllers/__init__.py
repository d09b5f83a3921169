"""Controllers carry out commands that span several panes, ask questions, or run long jobs."""
