"""A stock Firefox, through Selenium. Playwright drives only a build of its own."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.conftest import demo  # noqa: F401


class Firefox(webdriver.Firefox):
    def until(self, look):
        return WebDriverWait(self, 60, 0.1, [StaleElementReferenceException]).until(lambda _: look())

    def all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector, text=""):
        """Waits for it."""
        return self.until(lambda: next((each for each in self.all(selector) if not text or text in each.text), None))

    def fill(self, name, text):
        box = self.one(f"[name={name}]")
        box.send_keys(Keys.CONTROL, "a")
        box.send_keys(text)
        return box

    def press(self, name):
        self.one("button", name).click()

    def resize(self, width):
        self.browsing_context.set_viewport(self.current_window_handle, {"width": width, "height": 900})


@pytest.fixture(scope="module")
def firefox(demo):  # noqa: F811
    """Signed in as the first student."""
    driver = shutil.which("geckodriver")
    assert driver, "geckodriver is not installed"
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    options.enable_bidi = True
    options.unhandled_prompt_behavior = "ignore"
    with Firefox(options, webdriver.FirefoxService(driver)) as browser:
        errors = []
        browser.script.add_javascript_error_handler(errors.append)
        browser.resize(1280)
        browser.get(f"{demo.url}/accounts/login/")
        for name in "username", "password":
            browser.fill(name, demo.students[0][name])
        browser.press("Sign in")
        browser.until(lambda: browser.current_url == f"{demo.url}/")
        yield browser
    # Firefox also logs maths that it lays out while the page is half read. The tests check the finished markup.
    assert [each.text for each in errors if not each.text.startswith("Invalid markup")] == []
