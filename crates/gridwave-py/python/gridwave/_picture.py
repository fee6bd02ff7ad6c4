"""A picture that shows itself in a notebook."""

import base64
from os import PathLike
from pathlib import Path
from typing import final

from . import _native


@final
class Picture(bytes):
    """The bytes of a PNG file, or of a GIF if it is animated."""

    @property
    def _suffix(self) -> str:
        return ".gif" if self.startswith(b"GIF") else ".png"

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the file, whose name must end in .png, or in .gif if the picture is animated.

        If that fails, an old file of that name is as it was.
        """
        if Path(path).suffix.lower() != self._suffix:
            raise ValueError(f"{path}: the name of this picture must end in {self._suffix}")
        _native.save(path, self)

    def _repr_png_(self) -> bytes | None:
        return bytes(self) if self._suffix == ".png" else None

    def _repr_html_(self) -> str | None:
        if self._suffix == ".png":
            return None
        return f'<img src="data:image/gif;base64,{base64.b64encode(self).decode()}">'

    def __repr__(self) -> str:
        return f"<Picture {self._suffix}, {len(self)} bytes>"
