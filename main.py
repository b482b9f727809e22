"""The entry point of `flet build apk` and `flet build ipa`."""

from companion.phone.native import run

run()
