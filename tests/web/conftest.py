import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "scripts"))
from browser import BUILD, page_in_chromium  # noqa: E402


@pytest.fixture(scope="session")
def browser():
    if not (BUILD / "site/index.html").exists():
        pytest.skip("needs scripts/page.sh --build-only")
    with page_in_chromium() as page:
        yield page


@pytest.fixture
def page(browser, tmp_path):
    """Freshly opened; it saves into tmp_path/saved, and must throw nothing."""
    saving = {"behavior": "allow", "downloadPath": str(tmp_path / "saved")}
    browser.driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    browser.open()
    yield browser
    assert [entry for entry in browser.driver.get_log("browser") if entry["source"] != "network"] == []
