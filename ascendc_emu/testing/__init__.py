"""Golden tests: `ascemu.toml` cases, their runner and reports, and the pytest plugin."""

FILE_NAME = "ascemu.toml"
