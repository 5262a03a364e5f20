"""The syntaxes of documents: where their prose is, and which edits leave their structure whole."""
