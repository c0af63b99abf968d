"""Every output, rendered from a `Report`."""
