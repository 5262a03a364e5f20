"""Any language that puts spaces between its words."""
