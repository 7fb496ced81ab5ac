"""python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import pyboard

extension = Extension(
    "count_moves",
    ["count_moves.pyx"],
    include_dirs=[pyboard.get_include()],
    libraries=["pyboard"],
    library_dirs=[pyboard.get_library_dir()],
    runtime_library_dirs=[pyboard.get_library_dir()],
)
setup(ext_modules=cythonize([extension]))
