"""Training the photo reader: its examples, its networks and its model card."""
