"""What differs between versions of a mod, and how two versions merge. List items are matched by their identity."""
