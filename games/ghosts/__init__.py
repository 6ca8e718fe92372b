"""Practice against a recording, in its real timing."""
