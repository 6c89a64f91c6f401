// Matrix computation.
