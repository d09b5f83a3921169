"""Operations, jobs and undo: the one door to the engine, the catalog and the files."""
