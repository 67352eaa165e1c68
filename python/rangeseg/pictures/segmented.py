"""What pictures need of a scene. A scene draws itself, so they cannot import it."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..surfaces import Surface


class Segmented(Protocol):
    @property
    def source(self) -> Any: ...

    @property
    def labels(self) -> NDArray[np.int32]: ...

    @property
    def surfaces(self) -> Sequence[Surface]: ...

    @property
    def residuals(self) -> NDArray[np.float64]: ...

    @property
    def reasons(self) -> NDArray[np.uint8]: ...
