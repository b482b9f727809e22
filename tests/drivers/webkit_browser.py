"""A WebKitGTK window, run by the system's Python. `webkit.py` starts it.

Its arguments are a link and a script to run before each page. It answers each line of input, a
script as JSON, with the script's result. It downloads into the folder `saved`, and picks the file
in `picked`. WebDriver would not do: its session keeps storage in memory, and ends when the network
process does.
"""

import json
import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402 (the versions must be chosen first)


def evaluate(*_):
    view.evaluate_javascript(json.loads(sys.stdin.readline()), -1, None, None, None, answer)
    return True


def answer(_view, result):
    try:
        print(view.evaluate_javascript_finish(result).to_json(0) or "null", flush=True)
    except GLib.Error:  # the page is reloading
        print("null", flush=True)


def pick(_view, request):
    request.select_files([str(path.resolve()) for path in Path("picked").iterdir()])
    return True


def save(download, name):
    download.set_destination(Path("saved", name).resolve().as_uri())
    return True


view = WebKit2.WebView()
frames, when = WebKit2.UserContentInjectedFrames.TOP_FRAME, WebKit2.UserScriptInjectionTime.START
view.get_user_content_manager().add_script(WebKit2.UserScript(sys.argv[2], frames, when))
view.connect("run-file-chooser", pick)
view.get_context().connect("download-started", lambda _, d: d.connect("decide-destination", save))
Gtk.Window(child=view, default_width=390, default_height=844).show_all()
view.load_uri(sys.argv[1])
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN, evaluate)
Gtk.main()
