import os
import shutil


def find_chromium():
    """The path of the browser's program, or `None`."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)
