"""Serving the app from a computer to the phones around it."""
