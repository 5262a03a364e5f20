"""A web page, a JSON API and LanguageTool's API round one corrector. See docs/reference/http.md."""
