"""The map: its geometry, its layers and the control that shows them."""
