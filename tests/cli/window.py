"""The real window as a process on a virtual screen, driven by xdotool."""

import os
import subprocess
import time
from contextlib import contextmanager

from conftest import BIN, need_program


def wait_until(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.02)


@contextmanager
def virtual_screen():
    need_program("xdotool")
    reader, writer = os.pipe()
    command = [
        need_program("Xvfb"),
        "-displayfd",
        str(writer),
        "-screen",
        "0",
        "1280x900x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL) as server, os.fdopen(reader) as number:
        os.close(writer)
        try:
            yield ":" + number.readline().strip()
        finally:
            server.terminate()


class Window:
    def __init__(self, device, display, store):
        settings = device.home / "CONFIG/skein/skein.conf"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text("[General]\nauthor=Ana\n")
        self.env = device.env | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "QT_LOGGING_RULES": "skein.timing.debug=true",
        }
        self.log = device.home / "window.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([BIN / "skein", store], env=self.env, stderr=log)
        wait_until(lambda: self.count("layout-done"), "the graph")
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "Skein", "windowfocus", "--sync")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *arguments], env=self.env, check=True, timeout=30)

    def count(self, event):
        return self.log.read_text().count(f"skein.timing: {event} ")

    def press_until_saved(self, key):
        """The key does nothing until its command is enabled."""
        saved = self.count("saved")
        wait_until(lambda: self.count("saved") > saved or self.xdotool("key", key, "sleep", "0.5"), "an edit")
