"""Speed, as ratios measured side by side. Each module has `measure(folder)`."""
