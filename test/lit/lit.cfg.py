"""Configuration of the regression tests, a folder for each part.

ctest runs them all. For some only, from the project's root:

    /usr/lib/llvm-22/bin/lit -v test/lit/Driver
"""

import os
from pathlib import Path
from typing import Any

import lit.formats  # type: ignore[import]

# lit defines these two before it runs this file.
config: Any = globals()["config"]
parameters: dict[str, str] = globals()["lit_config"].params

tests = Path(__file__).resolve().parent
root = tests.parents[1]
build = Path(parameters.get("build", root / "build"))
llvm_tools = parameters.get("llvm_tools", "/usr/lib/llvm-22/bin")

config.name = "oclc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".clcpp", ".ll", ".spvasm", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test" / "lit")

# Tests name oclc, oclc-opt, FileCheck, not, split-file and so on plainly.
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), llvm_tools, os.environ["PATH"]]
)
config.environment["OCL_ICD_VENDORS"] = str(build / "vendors")
config.environment["OCLC_VERIFY"] = "1"
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
config.substitutions += [("%{root}", str(root)), ("%{build}", str(build))]
