"""Note types, stored state, the planner and the executor. Free of Qt."""
