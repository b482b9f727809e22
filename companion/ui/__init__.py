"""Everything on screen. A screen is a function from the page's state to Flet controls."""
