"""A minimal Debian in a folder. It needs root."""

import os
import platform
import shutil
import subprocess

PLAIN = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"}
# With namespaces of its own, a command leaves no mount or process behind.
APART = ("unshare", "--pid", "--fork", "--kill-child")


def this_release():
    return platform.freedesktop_os_release()["VERSION_CODENAME"]


def _mirror():
    if chosen := os.environ.get("MIRROR"):
        return chosen
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Origin: Debian", f"Codename: {this_release()}"]
    mirrors = subprocess.check_output(query, text=True).split()
    assert mirrors, "apt knows no Debian mirror. Run apt-get update, or set MIRROR."
    return mirrors[0]


class Chroot:
    def __init__(self, root):
        self.root = root

    def bootstrap(self, suite):
        subprocess.run(["debootstrap", "--variant=minbase", suite, self.root, _mirror()], check=True)
        shutil.copy("/etc/hosts", self.root / "etc/hosts")

    def outside(self, path):
        """Where this system sees a path of the chroot's."""
        return self.root / path.lstrip("/")

    def inside(self, path):
        return f"/{path.relative_to(self.root)}"

    def entering(self, folder="/"):
        """The words to put before a command."""
        return (*APART, "--mount-proc", f"--root={self.root}", f"--wd={folder}")

    def as_root(self, *command, folder="/"):
        return subprocess.check_output([*self.entering(folder), *command], env=PLAIN, text=True)

    def apt(self, *arguments, folder="/"):
        quietly = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes", "-oDpkg::Use-Pty=0")
        self.as_root(*quietly, "--no-install-recommends", *arguments, folder=folder)
