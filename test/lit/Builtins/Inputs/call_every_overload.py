"""Prints OpenCL C that calls each overload that Clang declares for a device.

usage: call_every_overload.py CLANG STANDARD < the device's macros

Clang declares a builtin only once a program names it. A call that fits no
overload leaves them all in the syntax tree.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

VECTOR = re.compile(r" __attribute__\(\(ext_vector_type\((\d+)\)\)\)")
ELEMENT = re.compile(r"\b(u?(char|short|int|long)|half|float|double)\b")


def builtin_names(clang: str) -> set[str]:
    folder = subprocess.check_output([clang, "-print-resource-dir"], text=True)
    header = Path(folder.strip(), "include", "opencl-c.h").read_text()
    return set(re.findall(r"__ovld\b[\w ]*? (\w+)\s*\(", header))


def syntax_tree(clang: str, standard: str, macros: str, source: str) -> Any:
    features = re.findall(r"#define ((?:cl_khr|cl_ext|__opencl_c)_\w+)", macros)
    command = [clang, "--target=spir64", f"-cl-std={standard}", "-fsyntax-only"]
    command += ["-Xclang", "-cl-ext=-all,+" + ",+".join(features)]
    command += [f"-D{name}" for name in features]
    command += ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=probe"]
    command += ["-ferror-limit=0", "-fno-spell-checking", "-x", "cl", "-"]
    dump = subprocess.run(command, input=source, text=True, capture_output=True)
    return json.loads(dump.stdout)


def overloads(node: Any) -> Iterator[tuple[str, str]]:
    for declaration in [*node.get("lookups", []), node.get("referencedDecl")]:
        if declaration:
            yield declaration["name"], declaration["type"]["qualType"]
    for child in node.get("inner", []):
        yield from overloads(child)


def spell(parameter: str) -> str:
    """Turns Clang's name for a type into the language's."""
    parameter = parameter.replace("unsigned ", "u").replace("__size_t", "size_t")
    parameter = parameter.replace("__ptrdiff_t", "ptrdiff_t")
    parameter = re.sub(r"_Atomic\((\w+)\)", r"atomic_\1", parameter)
    plain, *rest = re.split(r"<(\d+)>", parameter)
    return ELEMENT.sub(rf"\g<1>{rest[0]}", plain) if rest else plain


def main() -> None:
    clang, standard = sys.argv[1:]
    calls = "".join(f"{name}(0, 0, 0, 0, 0, 0, 0);\n" for name in builtin_names(clang))
    macros = sys.stdin.read()
    tree = syntax_tree(clang, standard, macros, f"void probe() {{{calls}}}")
    print("#pragma OPENCL EXTENSION cl_khr_fp16 : enable")
    for number, (name, signature) in enumerate(sorted(set(overloads(tree)))):
        # Clang declares the generic float atomics for every device.
        if "__generic" in signature and "generic_address_space" not in macros:
            continue
        listed = VECTOR.sub(r"<\1>", signature).partition("(")[2].rpartition(")")[0]
        types = [spell(t) for t in listed.split(", ") if t not in ("", "void")]
        parameters = ", ".join(f"{t} a{i}" for i, t in enumerate(types))
        arguments = ", ".join(f"a{i}" for i in range(len(types)))
        print(f"void f{number}({parameters}) {{ (void){name}({arguments}); }}")


main()
