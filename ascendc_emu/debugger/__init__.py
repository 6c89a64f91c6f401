"""Looking inside a run: the source-level debugger, and dumps saved as files."""
