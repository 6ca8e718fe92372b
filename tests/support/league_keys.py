def furnish(ann, bob, values):
    """The key of Ann's league."""
    return {"key": ann.post(f"/api/v1/leagues/{values['league_id']}/key/renew").json()["key"]}
