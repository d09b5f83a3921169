"""Events, places and name suggestions. Arrays in, arrays out: no Qt, SQL, files or threads."""
