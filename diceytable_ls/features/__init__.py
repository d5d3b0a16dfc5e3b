"""What an editor asks for, as functions of a mod, a file and an offset."""
