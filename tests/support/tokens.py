def furnish(ann, bob, values):
    """Values for the parameters of this feature's routes."""
    return {}
