"""Our changes to Flet 1.0.5 itself. The browser's are in `browser/patches`.

Each has a test that fails once Flet no longer needs it.
"""
