"""The host side of the high-level API: temporary sizes and tilings."""
