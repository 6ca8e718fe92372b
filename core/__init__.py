"""What every app needs: refusals, rate limits, token scopes, locks and lanes."""
