"""Making errorful Chinese sentences from correct ones."""
