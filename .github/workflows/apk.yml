name: Build the Android app

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - run: pip install -c constraints.txt "flet[cli]"
      - run: python -m tools.native_app build/native

      # Android updates an app, and so keeps its games, only if the key stays the same.
      - name: Build, signed with the repository's key if it has one
        env:
          KEY_STORE: ${{ secrets.ANDROID_KEY_STORE }}
          KEY_PASSWORD: ${{ secrets.ANDROID_KEY_PASSWORD }}
        run: |
          if [[ -n $KEY_STORE ]]; then
            export FLET_ANDROID_SIGNING_KEY_STORE="$RUNNER_TEMP/key.jks"
            export FLET_ANDROID_SIGNING_KEY_STORE_PASSWORD="$KEY_PASSWORD"
            export FLET_ANDROID_SIGNING_KEY_PASSWORD="$KEY_PASSWORD"
            export FLET_ANDROID_SIGNING_KEY_ALIAS=upload
            base64 --decode <<<"$KEY_STORE" >"$FLET_ANDROID_SIGNING_KEY_STORE"
          fi
          flet build apk build/native --yes --no-rich-output --build-number "$GITHUB_RUN_NUMBER"

      - uses: actions/upload-artifact@v7
        with:
          name: ttr-companion-apk
          path: build/native/build/apk/*.apk
          if-no-files-found: error
