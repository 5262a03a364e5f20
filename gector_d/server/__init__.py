"""A web page, a JSON API and LanguageTool's API round one corrector. docs/server.md describes them."""
