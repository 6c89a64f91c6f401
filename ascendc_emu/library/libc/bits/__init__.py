"""Parts that several headers of the C library share."""
