"""Take the README's picture of the inspector, from the checked records on standard input."""

import asyncio
import sys

from factcheck.checker import Checker
from factcheck.inspector.app import Inspector
from factcheck.inspector.session import Session
from factcheck.stream.fields import Fields
from factcheck.stream.jsonl import read_lines


async def picture() -> str:
    app = Inspector(Session(read_lines("-"), Fields()), Checker())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.press("tab")
        await pilot.pause()
        return app.export_screenshot(title="fc-attn examples/games.jsonl | fc-show -i")


if __name__ == "__main__":
    sys.stdout.buffer.write(asyncio.run(picture()).encode())
