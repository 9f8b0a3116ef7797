"""A minimal Debian to install the .deb on. Xvfb and the test tools stay outside, where they hide no dependency."""

import os
import shutil

from tests.packaging.chroot import PLAIN, Chroot, this_release
from tests.packaging.installed import HOME, Installed


class CleanDebian(Chroot):
    def __init__(self, root):
        super().__init__(root)
        self.bootstrap(os.environ.get("SUITE") or this_release())
        self.as_root("useradd", "--uid=1000", "--user-group", "fm")

    def install(self, deb):
        shutil.copy(deb, self.root / "tmp")
        self.apt("install", "--allow-downgrades", f"/tmp/{deb.name}")

    def new_user(self):
        """With an empty home."""
        home = f"/home/{HOME}"
        shutil.rmtree(self.outside(home), ignore_errors=True)
        self.as_root("install", "--directory", "--owner=fm", "--group=fm", home)
        self.as_root("usermod", "--home", home, "fm")
        as_user = ("setpriv", "--reuid=fm", "--regid=fm", "--clear-groups", "--pdeathsig=keep")
        prefix = (*self.entering(home), *as_user)
        return Installed("covenant", self.outside(home), PLAIN | {"HOME": home}, prefix)
