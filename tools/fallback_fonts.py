"""Cut the fonts for names in other scripts: `python -m tools.fallback_fonts FOLDER...`.

The folders must hold Noto Sans with its scripts, Noto Emoji and WenQuanYi Micro Hei.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger

from companion.resources import WEB

TARGET = WEB / "assets" / "fonts" / "fallback"
SCRIPTS = (
    "Arabic Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew Kannada Khmer "
    "Lao Malayalam Myanmar Oriya Sinhala Tamil Telugu Thai"
)
# By its name in companion/browser/patches/fonts.js: its source, and the code points kept.
FONTS = {
    **{script.lower(): (f"NotoSans{script}-Regular.ttf", "0-FFFF") for script in SCRIPTS.split()},
    "latin": ("NotoSans-Regular.ttf", "180-52F,1E00-218F"),
    "symbols": ("NotoSansSymbols-Regular.ttf", "2190-27FF"),
    "symbols2": ("NotoSansSymbols2-Regular.ttf", "2190-27FF"),
    "emoji": ("[Nn]oto*[Ee]moji-*", "0-1FFFF,E0000-E007F"),
    "cjk": ("wqy-microhei.ttc", "2190-27FF,3000-31FF,4E00-9FFF,AC00-D7AF,FF00-FFEF"),
    "blank": ("NotoSans-Regular.ttf", "20"),
}


def main(folders):
    TARGET.mkdir(exist_ok=True)
    for name, (pattern, kept) in FONTS.items():
        source = next((path for folder in folders for path in Path(folder).rglob(pattern)), None)
        if source is None:
            sys.exit(f"{pattern} is in none of the folders")
        options = [f"--unicodes={kept}", "--no-hinting", "--flavor=woff2", "--font-number=0"]
        subset.main([str(source), *options, f"--output-file={TARGET / name}.woff2"])
    # Flutter expects Devanagari in the same font as the rarer Latin letters.
    parts = [TARGET / "latin.woff2", TARGET / "devanagari.woff2"]
    merged = Merger().merge(parts)
    merged.flavor = "woff2"
    merged.save(parts[0])
    parts[1].unlink()


if __name__ == "__main__":
    main(sys.argv[1:])
