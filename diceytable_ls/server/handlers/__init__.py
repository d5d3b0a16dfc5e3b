"""The protocol's requests and notifications, one file a subject. The server calls `register` in each."""
