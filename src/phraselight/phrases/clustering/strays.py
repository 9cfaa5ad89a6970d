"""What goes to the group "other": non-answers."""

import numpy as np
from numpy.typing import NDArray

from phraselight.phrases.clustering.non_answers import non_answers as non_answers

OTHER = "other"
Mask = NDArray[np.bool_]
