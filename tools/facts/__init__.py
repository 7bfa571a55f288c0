"""Trains and measures the model of core/facts/."""
