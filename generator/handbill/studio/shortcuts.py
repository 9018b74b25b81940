"""A launcher for the studio, in each system's own form. It opens a window, and closing that ends the studio."""

import re
import shlex
import sys
from pathlib import Path

from platformdirs import user_desktop_path

from handbill.errors import HandbillError, Mistake
from handbill.export.files import write_all

_ARGUMENTS = "-m handbill studio --recent"


def launcher(platform: str, python: str) -> tuple[str, bytes]:
    """Its name and contents."""
    if platform == "win32":
        lines = [
            "@echo off",
            "chcp 65001 >nul",
            "title Handbill",
            f'"{python.replace("%", "%%")}" {_ARGUMENTS} || pause',
        ]
        return "Handbill.cmd", "".join(f"{line}\r\n" for line in lines).encode()
    if platform == "darwin":
        return "Handbill.command", f"#!/bin/sh\nexec {shlex.quote(python)} {_ARGUMENTS}\n".encode()
    # Escaped once within the quotes, and again as the file's value.
    program = re.sub(r'["`$\\]', r"\\\g<0>", python).replace("\\", "\\\\").replace("%", "%%")
    keys = {"Type": "Application", "Name": "Handbill", "Exec": f'"{program}" {_ARGUMENTS}', "Terminal": "true"}
    lines = ["[Desktop Entry]", *(f"{key}={value}" for key, value in keys.items()), "Icon=x-office-document"]
    return "Handbill.desktop", "".join(f"{line}\n" for line in lines).encode()


def put_on_the_desktop(force: bool) -> Path:
    name, content = launcher(sys.platform, sys.executable)
    path = user_desktop_path() / name
    if not force and path.is_file() and _ARGUMENTS.encode() not in path.read_bytes():
        raise HandbillError(Mistake(str(path), "it is there already, and is not Handbill’s. --force replaces it."))
    write_all({path: content})
    path.chmod(0o755)
    return path
