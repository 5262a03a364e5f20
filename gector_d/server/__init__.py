"""A web page, a JSON API and LanguageTool's API round one corrector. docs/guides/server.md describes them."""
