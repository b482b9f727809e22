"""How colours look: to everyone, in greyscale, and without red or green cones."""

import math

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "greyscale": ((0.2126, 0.7152, 0.0722),) * 3,
}
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))  # over D65


def _times(matrix, vector):
    return [min(max(sum(m * v for m, v in zip(row, vector, strict=True)), 0), 1) for row in matrix]


def _seen(color, sight):
    channels = (value / 255 for value in bytes.fromhex(color[1:]))
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return _times(_TO_XYZ, _times(SIGHTS[sight], linear))


def contrast(a, b, sight="usual"):
    """WCAG's ratio."""
    darker, lighter = sorted(_seen(color, sight)[1] for color in (a, b))
    return (lighter + 0.05) / (darker + 0.05)


def difference(a, b, sight="usual"):
    """The distance in CIELAB, where about 2 can just be noticed."""

    def lab(color):
        x, y, z = (
            v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in _seen(color, sight)
        )
        return 116 * y - 16, 500 * (x - y), 200 * (y - z)

    return math.dist(lab(a), lab(b))
