"""Getting the Foundry module to a referee: into Foundry's data folder, or as a zip with its manifest."""

from tussle.foundry.archive import build_zip, manifest
from tussle.foundry.data_folder import find_data_folders, resolve_data_folder
from tussle.foundry.errors import InstallError
from tussle.foundry.install import Installed, install_module

__all__ = [
    "InstallError",
    "Installed",
    "build_zip",
    "find_data_folders",
    "install_module",
    "manifest",
    "resolve_data_folder",
]
