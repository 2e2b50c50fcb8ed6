# Pushing a tag such as v1.2.3 publishes that version: the Foundry module as a release, and the web page on GitHub Pages.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

concurrency: release

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: python -m pip install --constraint requirements.txt .
      - name: Build the module and the site
        run: |
          releases="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases"
          mkdir -p dist/module
          tussle module build dist/module/tussle.zip \
            --manifest-url "$releases/latest/download/module.json" \
            --download-url "$releases/download/$GITHUB_REF_NAME/tussle.zip"
          unzip dist/module/tussle.zip module.json -d dist/module
          tussle site dist/site
      - name: Check that the tag is the module's version
        run: |
          version=$(jq -r .version dist/module/module.json)
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the module's version is $version."
            exit 1
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: module
          path: dist/module
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist/site

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: module
      - name: Attach the archive and its manifest to the release
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" tussle.zip module.json --clobber
          else
            gh release create "$GITHUB_REF_NAME" tussle.zip module.json --verify-tag --generate-notes
          fi

  site:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
