"""What is known of the mod format: the JSON Schemas, and one walk that applies them to a document."""
