from .pacing import any_marked, hold, keeping_held

__all__ = ["any_marked", "hold", "keeping_held"]
