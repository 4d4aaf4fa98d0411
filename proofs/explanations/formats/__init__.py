"""A renderer of documents for each format."""
