"""Players, guests included, and how a request is tied to one."""
