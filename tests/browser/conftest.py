"""Tests in a real browser. .ci/browser installs what they need, and runs them."""

import logging
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

expect.set_options(timeout=30_000)
logging.getLogger("werkzeug").setLevel(logging.WARNING)


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert chromium, "Install Chromium, or name its program in the variable CHROMIUM."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, args=["--disable-gpu"]
        )


@pytest.fixture
def new_page(browser):
    """Give a function that opens a window. An error in any script fails the test."""
    pages, errors = [], []

    def new_page(**options):
        page = browser.new_page(**{"reduced_motion": "reduce"} | options)
        page.on("pageerror", lambda error: errors.append(error.stack))
        pages.append(page)
        return page

    yield new_page
    for page in pages:
        page.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def serve():
    """Give a function that serves a WSGI application, and returns its address."""
    servers = []

    def serve(app):
        server = make_server("127.0.0.1", 0, app, threaded=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        servers.append(server)
        return f"http://127.0.0.1:{server.port}"

    yield serve
    for server in servers:
        server.shutdown()
