"""The checks of `farmers-wife doctor`."""
