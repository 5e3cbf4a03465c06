// The builtin library's archive, as read-only data of the executable.

asm(".pushsection .rodata.oclc_builtins, \"a\"\n"
    ".globl OclcBuiltinArchive\n"
    ".balign 8\n"
    "OclcBuiltinArchive:\n"
    ".incbin \"" OCLC_BUILTIN_ARCHIVE "\"\n"
    ".popsection");
