"""Speed, measured beside the stock JSON server. Run with `python run.py bench`; nothing here is a test."""
