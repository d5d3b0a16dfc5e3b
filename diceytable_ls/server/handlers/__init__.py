"""The protocol's requests and notifications, one file a subject."""
