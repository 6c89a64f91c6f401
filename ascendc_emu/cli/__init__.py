"""The command line. Each command is a module with a `command` in it, imported only when it is run."""
