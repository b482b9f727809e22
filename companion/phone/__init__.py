"""The entry points that need no computer: in a phone's browser, and as a native app."""
