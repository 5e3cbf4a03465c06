"""Checks AMD code objects against LLVM's "User Guide for AMDGPU Backend".

    check_code_object.py FILE...

It reads the ELF file itself, and so shares no code with the compiler.
"""

import struct
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

SHT_NOTE, SHT_DYNSYM, NT_AMDGPU_METADATA = 7, 11, 32

# Where the builtin library looks for these, from the first hidden argument.
HIDDEN_OFFSETS = {
    "hidden_block_count_x": 0,
    "hidden_group_size_x": 12,
    "hidden_remainder_x": 18,
    "hidden_global_offset_x": 40,
    "hidden_grid_dims": 64,
    "hidden_printf_buffer": 72,
}
# An OpenCL runtime does not have to fill these in.
FORBIDDEN = {"hidden_hostcall_buffer", "hidden_heap_v1", "hidden_default_queue"}
POINTER_SIZES = {
    "global_buffer": 8,
    "image": 8,
    "sampler": 8,
    "dynamic_shared_pointer": 4,
}


def unpack(stream: BytesIO) -> Any:
    """Reads the parts of MessagePack that metadata has."""

    def number(size: int) -> int:
        return int.from_bytes(stream.read(size), "big")

    tag = number(1)
    if tag < 0x80:
        return tag
    if tag in (0xC2, 0xC3):
        return tag == 0xC3
    if 0xCC <= tag <= 0xCF:
        return number(1 << tag - 0xCC)
    if 0xA0 <= tag < 0xC0 or tag in (0xD9, 0xDA):
        return stream.read(tag & 31 if tag < 0xC0 else number(tag - 0xD8)).decode()
    count = tag & 15 if tag < 0xA0 else number(2)
    if tag < 0x90 or tag == 0xDE:
        return {unpack(stream): unpack(stream) for _ in range(count)}
    assert tag < 0xA0 or tag == 0xDC, f"MessagePack tag {tag:#x}"
    return [unpack(stream) for _ in range(count)]


class CodeObject:
    def __init__(self, data: bytes):
        self.data = data
        # 64 bits, little-endian, the HSA ABI in version 5, shared, AMDGPU.
        assert data[:9] == b"\x7fELF\2\1\1\x40\3"
        assert struct.unpack_from("<HH", data, 16) == (3, 224)
        start, count = struct.unpack_from("<Q12xH", data, 40)
        self.sections = [
            struct.unpack_from("<4xI8xQQQI", data, start + 64 * i) for i in range(count)
        ]

    def section(self, kind: int) -> tuple[bytes, int]:
        _, _, offset, size, link = next(s for s in self.sections if s[0] == kind)
        return self.data[offset:][:size], link

    def symbols(self) -> dict[str, tuple[int, bytes]]:
        """The address and the contents of each dynamic symbol."""
        table, link = self.section(SHT_DYNSYM)
        found = {}
        for start, index, address, size in struct.iter_unpack("<I2xHQQ", table[24:]):
            start += self.sections[link][2]
            name = self.data[start:].partition(b"\0")[0].decode()
            assert index != 0, f"undefined symbol {name}"
            offset = self.sections[index][2] + address - self.sections[index][1]
            found[name] = address, self.data[offset:][:size]
        return found

    def metadata(self) -> Any:
        note, _ = self.section(SHT_NOTE)
        assert struct.unpack_from("<I7s", note, 8) == (NT_AMDGPU_METADATA, b"AMDGPU\0")
        return unpack(BytesIO(note[20:]))


def check_arguments(kernel: Any) -> None:
    end, hidden_start = 0, None
    for argument in kernel.get(".args", []):
        kind, offset, size = (argument[k] for k in (".value_kind", ".offset", ".size"))
        assert offset >= end and kind not in FORBIDDEN, argument
        if kind in POINTER_SIZES:
            assert size == POINTER_SIZES[kind] and offset % size == 0, argument
        if kind in HIDDEN_OFFSETS:
            if hidden_start is None:
                hidden_start = (end + 7) // 8 * 8
            assert offset == hidden_start + HIDDEN_OFFSETS[kind], argument
        end = offset + size
    assert end <= kernel[".kernarg_segment_size"]


def check_descriptor(kernel: Any, symbols: dict[str, tuple[int, bytes]]) -> None:
    address, descriptor = symbols[kernel[".symbol"]]
    group, private, arguments, entry, first, second, properties = struct.unpack(
        "<III4xq24xIIH6x", descriptor
    )
    assert address % 64 == 0 and (address + entry) % 256 == 0
    assert address + entry == symbols[kernel[".name"]][0]
    assert group == kernel[".group_segment_fixed_size"]
    assert private == kernel[".private_segment_fixed_size"]
    assert arguments == kernel[".kernarg_segment_size"]
    assert kernel[".wavefront_size"] == (32 if properties >> 10 & 1 else 64)
    assert not kernel[".uses_dynamic_stack"] and not properties >> 11 & 1
    assert second & 1 or not private, "private memory is not enabled"
    # Registers come in blocks of at most 8.
    assert 8 * ((first & 63) + 1) >= kernel[".vgpr_count"]


def main() -> None:
    count = 0
    for path in sys.argv[1:]:
        try:
            code = CodeObject(Path(path).read_bytes())
            metadata, symbols = code.metadata(), code.symbols()
            assert metadata["amdhsa.version"] == [1, 2]
            for kernel in metadata["amdhsa.kernels"]:
                check_arguments(kernel)
                check_descriptor(kernel, symbols)
                count += 1
        except AssertionError as error:
            error.add_note(path)
            raise
    print(f"{count} kernels are right")


if __name__ == "__main__":
    main()
