"""What the phone-only build keeps in the browser."""

import base64

from companion.storage.mirrored import BLOCK
from tests.drivers.static_host import PREFIX

_STORE = """([path, text, size]) => new Promise((done) => {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt());
  indexedDB.open(`ttr-companion ${path}`).onsuccess = ({target: {result}}) => {
    const store = result.transaction("file", "readwrite").objectStore("file");
    store.clear();
    for (let at = 0; at < bytes.length; at += size) {
      store.put(bytes.slice(at, at + size), at / size);
    }
    store.put(99, "revision").transaction.oncomplete = () => done();
  };
})"""
SNAPSHOTS = """async () => {
  const name = (await caches.keys()).find((name) => name.includes("snapshot"));
  return name ? (await (await caches.open(name)).keys()).map((key) => key.url) : [];
}"""


def store_database(phone, content):
    phone.page.evaluate(_STORE, [PREFIX, base64.b64encode(content).decode(), BLOCK])


def wait_for_snapshot(phone):
    for _ in range(600):
        if phone.page.evaluate(SNAPSHOTS):
            return
        phone.page.wait_for_timeout(200)
    raise AssertionError("no snapshot was made")
