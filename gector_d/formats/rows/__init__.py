"""Files of records, in which only the named fields are prose: CSV, TSV and JSON Lines."""
