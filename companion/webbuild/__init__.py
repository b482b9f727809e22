"""Building the static site that runs the whole app in a phone's browser."""
