"""Writes a function for each builtin that Clang's opencl-c.h declares.

Reads the preprocessed header from standard input. With an argument, leaves out
the declarations that match that regular expression.
"""

import re
import sys

DECLARATION = re.compile(r"([\w\s*]+?)\b(\w+)\s*\(([^()]*)\)\s*")
TYPE_WORD = re.compile(
    r"\w+_t|(u?(char|short|int|long)|half|float|double)\d*|void|bool"
    r"|atomic_\w+|memory_\w+|cl_mem_fence_flags|clk_profiling_info"
)


def without_name(parameter: str) -> str:
    parameter = re.sub(r"\[\d*\]", " __private *", parameter).strip()
    name = re.search(r"\w+$", parameter)
    if name and not TYPE_WORD.fullmatch(name[0]):
        return parameter[: name.start()]
    return parameter


def main() -> None:
    text = re.sub(r"(?m)^#.*", "", sys.stdin.read())
    text = re.sub(r"__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)", "", text)
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    for number, statement in enumerate(text.split(";")):
        found = DECLARATION.fullmatch(statement)
        if not found or any(re.search(x, statement) for x in sys.argv[1:]):
            continue
        result, name, parameters = (part.strip() for part in found.groups())
        if name == "printf":
            continue
        types = [without_name(p) for p in parameters.split(",")]
        types = [t for t in types if t not in ("", "void")]
        names = [f"a{n}" for n in range(len(types))]
        declared = ", ".join(map(" ".join, zip(types, names)))
        # SPIR-V wants a constant for the size of a cluster.
        if "clustered" in name:
            names[-1] = "4u"
        print(
            f"{result} call{number}_{name}({declared or 'void'}) "
            f"{{ return {name}({', '.join(names)}); }}"
        )


main()
