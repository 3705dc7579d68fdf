"""The games are imported by name, and their words are files."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

hiddenimports = collect_submodules("trickrules.games")
datas = collect_data_files("trickrules")
