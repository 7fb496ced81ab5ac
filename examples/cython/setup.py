"""python setup.py build_ext --inplace"""

import sys

from Cython.Build import cythonize
from setuptools import Extension, setup

import pyboard

extension = Extension(
    "count_moves",
    ["count_moves.pyx"],
    include_dirs=[pyboard.get_include()],
    libraries=["pyboard"],
    library_dirs=[pyboard.get_library_dir()],
    # Windows has no such path. It finds the library once pyboard has been imported.
    runtime_library_dirs=[] if sys.platform == "win32" else [pyboard.get_library_dir()],
)
setup(ext_modules=cythonize([extension]))
