"""Laying answers out for the eye, whichever front draws them."""
