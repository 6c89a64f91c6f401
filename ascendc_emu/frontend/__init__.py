"""From files to a syntax tree: lexer, preprocessor, and the Lark grammar with its feeder."""
