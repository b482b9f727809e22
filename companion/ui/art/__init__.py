"""Our own drawings, as plain shapes that an SVG or a canvas can show."""
