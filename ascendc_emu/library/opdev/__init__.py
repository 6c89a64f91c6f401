"""What a hand-written aclnn layer is built on: the toolkit's `opdev`, and its own l0 operations."""
