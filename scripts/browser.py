"""The built page in Debian's Chromium, for its tests and its figures."""

import contextlib
import functools
import http.server
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

BUILD = Path(__file__).resolve().parent.parent / "build-web"


class Page:
    def __init__(self, driver: webdriver.Chrome, address: str, fetched: list[str]) -> None:
        self.driver, self.address = driver, address
        self.fetched = fetched  # Every path that the server was asked for since open().

    def __getitem__(self, name: str) -> WebElement:
        return self.driver.find_element("id", name)

    def open(self, width: int = 1280, height: int = 860) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.fetched.clear()
        self.driver.get(f"{self.address}/site/index.html")
        self.settle()

    def wait_for(self, name: str, text: str) -> None:
        WebDriverWait(self.driver, 60, 0.05).until(lambda _: text in self[name].text, f"{text} in #{name}")
        self.settle()

    def settle(self) -> None:
        WebDriverWait(self.driver, 60, 0.05).until(
            lambda _: self["stage"].get_attribute("aria-busy") == "false"
        )

    def click(self, name: str) -> None:
        self[name].click()
        self.settle()

    def choose(self, name: str, value: str) -> None:
        Select(self[name]).select_by_value(value)
        self.settle()

    def enter(self, parameter: str, value: str) -> None:
        keys = webdriver.Keys
        self[f"value-{parameter}"].send_keys(keys.CONTROL, "a", keys.NULL, value, keys.ENTER)
        self.settle()

    def give(self, role: str, file: Path) -> None:
        """Chooses the file as the image or the reference, which the page must take."""
        self[f"{role}-file"].send_keys(str(file))
        self.wait_for(f"{role}-name", file.name)


@contextlib.contextmanager
def page_in_chromium() -> Iterator[Page]:
    fetched: list[str] = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def end_headers(self) -> None:
            fetched.append(self.path)
            self.send_header("Cache-Control", "no-store")
            super().end_headers()

        def log_message(self, *_: Any) -> None:
            pass

    options = webdriver.ChromeOptions()
    options.binary_location = "/usr/bin/chromium"
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    # Chromium's sandbox refuses root, as in CI. The browser reaches nothing but this server.
    for flag in ("--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"):
        options.add_argument(flag)
    with (
        http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Handler, directory=BUILD)
        ) as server,
        webdriver.Chrome(options, webdriver.ChromeService("/usr/bin/chromedriver")) as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Page(driver, f"http://127.0.0.1:{server.server_port}", fetched)
        finally:
            server.shutdown()
