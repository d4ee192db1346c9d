import pytest
from playwright.sync_api import sync_playwright

from tests.support import browser as chromium


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright is running, no test can run an event loop of its own."""
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        yield browser
        browser.close()


def _pages(browser, make):
    pages = []

    def new_page(*args, **options):
        pages.append(make(browser, *args, **options))
        return pages[-1]

    yield new_page
    for page in pages:
        page.context.close()


@pytest.fixture
def new_phone(browser):
    yield from _pages(browser, chromium.phone)


@pytest.fixture
def new_tv(browser):
    yield from _pages(browser, chromium.tv)
