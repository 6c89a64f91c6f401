"""The host side of an operator: its definition, the contexts of its functions, and the platform."""
