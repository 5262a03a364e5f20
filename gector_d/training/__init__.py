"""Training: recipes, the token cache, one loop, and a module for each objective."""
