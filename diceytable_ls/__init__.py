"""A language server and checker for DiceyTable mods. Every module in this package is internal."""

__version__ = "0.1.0"
