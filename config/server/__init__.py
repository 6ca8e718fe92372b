"""The process that serves the site: Daphne and what we change in it, assets, logs, metrics."""
