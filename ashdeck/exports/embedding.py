"""What goes into an HTML file that loads nothing: a package's assets, and packed data."""

import base64
import functools
import zlib
from importlib import resources

import jinja2


@functools.cache
def asset_of(package: str, name: str) -> str:
    return resources.files(package).joinpath("assets", name).read_text(encoding="utf-8")


@functools.cache
def page_template(package: str) -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    return environment.from_string(asset_of(package, "page.html"))


def deflated(content: bytes) -> str:
    """As `inflated` in machine.js reads it."""
    return base64.b64encode(zlib.compress(content, 9)).decode()
