"""What a viewer calls cards and areas. Ids would count the hidden ones too."""

from hashlib import blake2s

from rules_core.model.cards import Id

Handle = str


class Handles:
    """One viewer's. A thing gets its handle when xi first sees it, and keeps it through any change of name."""

    def __init__(self, salt: bytes = b"") -> None:
        """With a new `salt`, no handle that was given out under an old one means anything."""
        self._salt = salt
        self._handles: dict[Id, Handle] = {}
        self._things: dict[Handle, Id] = {}

    def of(self, thing: Id) -> Handle:
        if thing not in self._handles:
            handle = blake2s(str(len(self._handles)).encode(), digest_size=6, key=self._salt).hexdigest()
            self._handles[thing], self._things[handle] = handle, thing
        return self._handles[thing]

    def thing(self, handle: Handle) -> Id | None:
        return self._things.get(handle)
