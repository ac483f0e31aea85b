import os
from pathlib import Path

import lit.formats

source = Path(config.strait_source_dir)
build = Path(config.strait_build_dir)
tools = Path(os.environ.get("STRAIT_TOOLS", source / ".tools"))

config.name = "Strait"
config.test_format = lit.formats.ShTest()
config.suffixes = [".ll", ".c", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# clang, opt, llc and FileCheck are those of the LLVM that Strait was built against.
config.environment["PATH"] = os.pathsep.join(
    [str(build / "bin"), config.llvm_tools_dir, os.environ["PATH"]]
)
config.environment["STRAIT_TOOLS"] = str(tools)
config.substitutions += [
    ("%narrow", str(build / "lib/StraitNarrow.so")),
    ("%check", str(build / "lib/StraitCheck.so")),
    ("%writer", str(build / "lib/StraitWriter.so")),
    ("%llvm", str(Path(config.llvm_tools_dir).parent)),
    ("%build", str(build)),
    ("%root", str(source)),
    ("%tools", str(tools)),
]
