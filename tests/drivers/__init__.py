"""Starting the app, and working it through a browser or over its websocket."""
