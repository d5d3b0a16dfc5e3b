"""Every change to a mod: fixes, moves, layouts and a new mod, and the planner that they all pass through."""
