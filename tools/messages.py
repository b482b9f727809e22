"""Bring the message catalogues up to date with the code: `python -m tools.messages`.

It writes the template, merges that into each language's `messages.po`, and compiles those.
"""

import io
import json
import tomllib

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.board.loading import BOARDS
from companion.board.names import collapse_spaces
from companion.resources import BROWSER, PACKAGE
from companion.wording.language import DOMAIN, LOCALES, language_names, speaking, translate
from companion.wording.pages import PAGE_TEXTS

TEMPLATE = LOCALES / f"{DOMAIN}.pot"
PAGES = BROWSER / "texts.js"
MARKERS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}

# The keys of a board's TOML files whose values are shown.
_TEXTS = {"name", "short_name", "variants_hint", "title", "text", "ruling", "example"}
_LAYOUT = {"width": 100, "include_lineno": False}


def texts_in(value, key=""):
    """Yield the texts that players read, from a parsed TOML file."""
    if isinstance(value, str) and key in _TEXTS:
        yield collapse_spaces(value)
    elif isinstance(value, list):
        for item in value:
            yield from texts_in(item, key)
    elif isinstance(value, dict):
        for name, item in value.items():
            if key == "cards":  # rows of cards, by their captions
                yield name
            yield from texts_in(item, "text" if key == "tips" else name)


def extract():
    catalogue = Catalog(project="ttr-companion", fuzzy=False)
    found = extract_from_dir(PACKAGE, keywords=MARKERS, comment_tags=["Translators:"])
    for name, line, message, comments, context in found:
        place = f"companion/{name}", line
        catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    for path in sorted(BOARDS.rglob("*.toml")):
        place = path.relative_to(PACKAGE.parent).as_posix(), None
        for text in texts_in(tomllib.loads(path.read_text("utf-8"))):
            catalogue.add(text, locations=[place])
    return catalogue


def template_text():
    """With no header and no line numbers, it changes only when a message does."""
    file = io.BytesIO()
    write_po(file, extract(), omit_header=True, **_LAYOUT)
    return file.getvalue().decode()


def compile_catalogue(catalogue, folder):
    """Write a language's catalogue where the app looks for it under `folder`."""
    path = folder / str(catalogue.locale) / "LC_MESSAGES" / f"{DOMAIN}.mo"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)


def page_texts():
    texts = {}
    for language in language_names():
        with speaking(language):
            texts[language] = {text: new for text in PAGE_TEXTS if (new := translate(text)) != text}
    table = json.dumps(texts, ensure_ascii=False, indent=1)
    return f"// Written by tools/messages.py.\nvar PAGE_TEXTS = {table};\n"


def main():
    LOCALES.mkdir(exist_ok=True)
    TEMPLATE.write_text(template_text(), "utf-8", newline="\n")
    for path in LOCALES.glob(f"*/LC_MESSAGES/{DOMAIN}.po"):
        catalogue = read_po(io.BytesIO(path.read_bytes()), locale=path.parts[-3])
        catalogue.update(extract(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, no_location=True, ignore_obsolete=True, width=0)
        compile_catalogue(catalogue, LOCALES)
    PAGES.write_text(page_texts(), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
