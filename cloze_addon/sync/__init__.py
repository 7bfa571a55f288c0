"""The one path of every write: job, planner, plan, executor. It knows no kind of source."""
