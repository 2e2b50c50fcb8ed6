import json

import pytest

from tussle.foundry.data_folder import InstallError, find_data_folders, resolve_data_folder


def data_folder(folder, points_to=None):
    (folder / "Data" / "modules").mkdir(parents=True)
    (folder / "Config").mkdir()
    options = {"port": 30000, "dataPath": str(points_to or folder)}
    (folder / "Config" / "options.json").write_text(json.dumps(options), encoding="utf-8")
    return folder.resolve()


@pytest.mark.parametrize(
    ("platform", "variables", "place"),
    [
        ("win32", {}, "AppData/Local/FoundryVTT"),
        ("win32", {"LOCALAPPDATA": "Elsewhere"}, "Elsewhere/FoundryVTT"),
        ("darwin", {}, "Library/Application Support/FoundryVTT"),
        ("linux", {}, ".local/share/FoundryVTT"),
        ("linux", {}, "FoundryVTT"),
        ("linux", {"XDG_DATA_HOME": "xdg"}, "xdg/FoundryVTT"),
        ("linux", {"FOUNDRY_VTT_DATA_PATH": "games/foundrydata"}, "games/foundrydata"),
    ],
)
def test_the_data_folder_is_found_where_each_platform_keeps_it(tmp_path, platform, variables, place):
    folder = data_folder(tmp_path / place)
    environment = {name: str(tmp_path / value) for name, value in variables.items()}
    assert find_data_folders(platform, environment, tmp_path) == [folder]


def test_a_moved_data_path_wins_over_the_stale_folder_left_behind(tmp_path):
    moved = data_folder(tmp_path / "Würfel und Karten")
    data_folder(tmp_path / "AppData/Local/FoundryVTT", points_to=moved)
    assert find_data_folders("win32", {}, tmp_path) == [moved]


def test_a_data_path_on_a_missing_drive_is_reported_and_the_stale_folder_is_not_used(tmp_path):
    data_folder(tmp_path / "AppData/Local/FoundryVTT", points_to=tmp_path / "unplugged")
    with pytest.raises(InstallError, match=r"options point to .*unplugged"):
        find_data_folders("win32", {}, tmp_path)


@pytest.mark.parametrize("options", [b"{broken", b"[]", b'{"dataPath": null}', b'{"dataPath": 3}', b"\xff\xfe"])
def test_options_that_say_nothing_leave_the_usual_folder(tmp_path, options):
    folder = data_folder(tmp_path / "AppData/Local/FoundryVTT")
    (folder / "Config" / "options.json").write_bytes(options)
    assert find_data_folders("win32", {}, tmp_path) == [folder]


def test_with_no_foundry_the_message_says_where_it_looked_and_what_to_do(tmp_path):
    with pytest.raises(InstallError, match=r"(?s)Application Support.*module install PATH.*module zip"):
        find_data_folders("darwin", {}, tmp_path)


@pytest.mark.parametrize("inner", ["", "Data", "Data/modules", "Data/modules/tussle"])
def test_a_path_may_be_any_folder_on_the_way_to_the_module(tmp_path, inner):
    folder = data_folder(tmp_path / "foundry")
    assert resolve_data_folder(folder / inner) == folder


def test_a_data_folder_that_is_itself_called_data_is_taken_as_it_is(tmp_path):
    folder = data_folder(tmp_path / "data")
    assert resolve_data_folder(folder) == folder


def test_a_path_that_is_no_data_folder_is_refused(tmp_path):
    with pytest.raises(InstallError, match="no folder called Data"):
        resolve_data_folder(tmp_path)
    with pytest.raises(InstallError, match="There is no folder"):
        resolve_data_folder(tmp_path / "typo")
