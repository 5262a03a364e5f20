"""A language server: suggestions and quick fixes in any editor that speaks the Language Server Protocol."""
