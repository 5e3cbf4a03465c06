// C's <stddef.h>. Every kernel has size_t, ptrdiff_t and NULL already.

#pragma once

#define offsetof(type, member) __builtin_offsetof(type, member)

typedef long16 max_align_t;
#ifdef __cplusplus
typedef decltype(nullptr) nullptr_t;
#endif
