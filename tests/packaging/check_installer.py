"""What the Windows installer does, under Wine."""

from covenant_desktop import __version__
from tests.packaging.check_commands import write_sample
from tests.packaging.screen import wait_for
from tests.packaging.wine import SYSTEM

NAME = "Covenant Companion"
SILENTLY = ("/VERYSILENT", "/SUPPRESSMSGBOXES", "/NORESTART")
OWN_PATH = r"C:\mine;C:\also mine"


def test_install_upgrade_double_click_and_uninstall(wine, subject, sitting):
    user = sitting.installed
    (setup,) = (SYSTEM.inside(path) for path in subject.parent.parent.glob("*-setup.exe"))
    profile = SYSTEM.outside(f"{wine.prefix}/drive_c/users/root")
    app, shortcuts = profile / "AppData/Local/Programs" / NAME, profile / "AppData/Roaming/Microsoft"

    def registry(key, status=0):
        return user.shell_out("reg", "query", rf"HKCU\{key}", "/s", status=status)

    def path():
        return registry("Environment").partition(OWN_PATH)[2].splitlines()[0]

    def users_files():
        return {file: file.read_bytes() for file in user.home.rglob("*") if file.is_file()}

    user.shell_out("reg", "add", r"HKCU\Environment", "/v", "Path", "/d", OWN_PATH, "/f")
    (app / "_internal").mkdir(parents=True)
    (app / "_internal/old.dll").touch()  # as an earlier version's
    user.shell_out(setup, *SILENTLY)
    assert not (app / "_internal/old.dll").exists()
    assert len(list(shortcuts.rglob(f"{NAME}.lnk"))) == 1
    assert path() == rf";C:\users\root\AppData\Local\Programs\{NAME}"

    user.program = SYSTEM.inside(app / "covenant.exe")
    assert __version__ in user.run("--version")
    write_sample(user, "My game.covenant")
    # Windows looks at the user's file types as well as the computer's, and Wine only at the computer's.
    user.shell_out("reg", "copy", r"HKCU\Software\Classes", r"HKLM\Software\Classes", "/s", "/f")
    sitting.launch("start", "/wait", "My game.covenant")
    assert not list(user.home.rglob("Sample.covenant"))
    sitting.keep("installed")
    sitting.quit()

    before = users_files()
    assert {"My game.covenant", "settings.ini"} <= {file.name for file in before}
    user.shell_out(SYSTEM.inside(app / "unins000.exe"), *SILENTLY)
    wait_for(lambda: not path() and not list(app.rglob("*.*")), "the uninstaller, which goes on as a copy of itself")
    assert not list(shortcuts.rglob(f"{NAME}.lnk"))
    registry(r"Software\Classes\.covenant", status=1)
    assert users_files() == before
