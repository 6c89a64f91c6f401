"""From the syntax tree to the typed IR: names, templates, overloads, constants, conversions and lifetimes.

Work is done on demand. A template is its syntax tree, analysed afresh with its parameters bound, so no type is ever
dependent. These modules call one another in a circle, as the language does, and so import one another as modules.
"""
