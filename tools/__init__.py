"""What `python run.py package` and `python run.py page` run."""
