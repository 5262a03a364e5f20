"""Making errorful sentence pairs from clean text, with the mistakes that learners make."""
