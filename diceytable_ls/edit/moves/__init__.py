"""Moving files and folders, with every path that leads to them."""
