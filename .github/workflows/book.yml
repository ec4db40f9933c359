# Tests and builds the book, and publishes the main branch to GitHub Pages.
# In the repository's settings, set the source for Pages to "GitHub Actions".
name: Book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions: {}

concurrency:
  group: book-${{ github.ref }}
  # A deployment that has started is left to finish.
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-latest
    # Debian, whose packages .ci/install names.
    container: python:3.11-bookworm
    timeout-minutes: 45
    permissions:
      contents: read
      pages: read # To learn the site's address.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false

      - name: Install the browsers, TeX and R
        run: .ci/install

      - name: Install and lint
        run: make lint

      - name: Find the site's address
        id: pages
        if: github.ref == 'refs/heads/main'
        uses: actions/configure-pages@v6

      - name: Build the site and the PDF
        env:
          LINBOOK_BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: .venv/bin/linbook build --pdf

      # The tests that need NIST's files, geckodriver, or a local Pyodide or webR skip
      # here. With GitHub's CI=true, a skipped test would fail the run.
      - name: Test
        run: CI=false LINBOOK_SITE="$PWD/_build/html" make test

      - if: github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  publish:
    needs: build
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
