#!/usr/bin/env python3
"""Calls a kernel on NumPy's arrays, with no OpenCL at run time.

    oclc --target=native -shared nearest.cl -o nearest.so
    python3 nearest.py ./nearest.so
"""

import ctypes
import sys

import numpy as np


class Range(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t * 3) for name in ("global", "local", "offset")]


library = ctypes.CDLL(sys.argv[1])
floats = np.ctypeslib.ndpointer(np.float32, flags="C_CONTIGUOUS")
ints = np.ctypeslib.ndpointer(np.int32, flags="C_CONTIGUOUS")
library.nearest.argtypes = [
    ctypes.POINTER(Range), floats, floats, ctypes.c_int32, ints, floats]
library.oclc_status_text.restype = ctypes.c_char_p

random = np.random.default_rng(1)
points = random.random((100_003, 2), dtype=np.float32)
centres = random.random((50, 2), dtype=np.float32)
indices = np.empty(len(points), dtype=np.int32)
distances = np.empty(len(points), dtype=np.float32)

status = library.nearest(
    Range((len(points),)), points, centres, len(centres), indices, distances)
if status != 0:
    sys.exit(library.oclc_status_text(status).decode())

# NumPy gives the same, by way of a table of all distances.
table = np.linalg.norm(points[:, None] - centres[None], axis=2)
np.testing.assert_allclose(distances, table.min(axis=1), rtol=1e-5)
np.testing.assert_allclose(distances, table[range(len(points)), indices], rtol=1e-5)
print(f"{len(points)} points agree with NumPy; mean distance {distances.mean():.4f}")
