// The tiling structs and functions of the high-level APIs.
