"""Installs ashdeck from a built wheel and from a git URL, and opens each outside the checkout."""

import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from playwright.sync_api import expect

from benchmarks import browser


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _run(sys.executable, "-m", "build", "--outdir", folder, browser.ROOT)
        venv.create(folder / "env", with_pip=True)
        install = folder / "env/bin/python", "-m", "pip", "install", "--quiet"
        _run(*install, next(folder.glob("*.whl")))
        _open_dashboard(folder, "the wheel")
        _run(*install, "--force-reinstall", "--no-deps", f"git+{browser.ROOT.as_uri()}")
        _open_dashboard(folder, "a git URL")


def _open_dashboard(folder: Path, origin: str) -> None:
    command, port = folder / "env/bin/ashdeck", browser.free_port()
    opened, fake_browser = folder / f"opened-{port}", folder / "fake-browser"
    fake_browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    fake_browser.chmod(0o755)
    environment = {
        "ASHDECK_WORKSPACE": str(folder / "workspace"),
        "BROWSER": str(fake_browser),
        "STREAMLIT_SERVER_PORT": str(port),
    }
    subprocess.run([command, "verify", "--json"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with (
        browser.serve_command([str(command)], port, cwd=folder, environment=environment) as server,
        browser.chromium() as chromium,
    ):
        page = browser.visit(browser.new_page(chromium), server.url)
        expect(page.get_by_test_id("stMain")).to_contain_text("falls below 50% at enemyHp")
        for path in sorted((browser.ROOT / "pages").glob("*.py")):
            browser.visit(page, f"{server.url}/{'' if path.stem == 'tune' else path.stem}")
            problems = '[data-testid="stException"], [data-testid="stAlertContentError"]'
            if page.locator(problems).count() or "Traceback" in server.log.read_text():
                raise SystemExit(f"From {origin}, {path.name} fails:\n{server.log.read_text()}")
        if opened.read_text().strip() != f"{server.url}/":
            raise SystemExit(f"From {origin}, the browser was sent to {opened.read_text()}")
    print(f"Installed from {origin}, ashdeck opens every page of the dashboard.")


def _run(*command: object) -> None:
    subprocess.run([str(part) for part in command], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()
