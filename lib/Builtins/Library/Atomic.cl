// Atomic functions, both those of OpenCL C 1.x and the C11 family.
//
// Orders and scopes are strengthened to a few, so that there is little to fold
// away when they are constants. Global memory has at least the device's scope:
// GPUs behave so, and programs that name too narrow a scope rely on it.

#include "Builtins/Generic.h"

#define SCOPE_local(Scope) __MEMORY_SCOPE_WRKGRP
#define SCOPE_global(Scope) Scope
#define SCOPE_generic(Scope) Scope

/// Returns `Operation(arguments, order, scope)` with constants for the last
/// two. `Middle` stands for the orders between relaxed and sequential
/// consistency.
#define RETURN_ORDERED(Space, Middle, Operation, ...)                          \
  if (scope == memory_scope_all_devices) {                                     \
    RETURN_IN_SCOPE(SCOPE_##Space(__MEMORY_SCOPE_SYSTEM), Middle, Operation,   \
                    __VA_ARGS__);                                              \
  }                                                                            \
  RETURN_IN_SCOPE(SCOPE_##Space(__MEMORY_SCOPE_DEVICE), Middle, Operation,     \
                  __VA_ARGS__)
#define RETURN_IN_SCOPE(Scope, Middle, Operation, ...)                         \
  if (order == memory_order_relaxed)                                           \
    return Operation(__VA_ARGS__, __ATOMIC_RELAXED, Scope);                    \
  if (order == memory_order_seq_cst)                                           \
    return Operation(__VA_ARGS__, __ATOMIC_SEQ_CST, Scope);                    \
  return Operation(__VA_ARGS__, Middle, Scope)

#define COMPARE_EXCHANGE(P, Expected, Desired, Order, Scope)                   \
  (__scoped_atomic_compare_exchange_n(                                         \
       P, &Expected, Desired, false, Order,                                    \
       Order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE : Order, Scope),           \
   Expected)

// The operations themselves, on integers.
#define DEFINE_UPDATE(Space, T, Name, Operation)                               \
  HELPER T Name(Space T *p, T x, memory_order order, memory_scope scope) {     \
    RETURN_ORDERED(Space, __ATOMIC_ACQ_REL, Operation, p, x);                  \
  }
#define DEFINE_OPERATIONS(Space, T)                                            \
  DEFINE_UPDATE(Space, T, exchange, __scoped_atomic_exchange_n)                \
  FOR_ARITHMETIC(DEFINE_FETCH, Space, T)                                       \
  HELPER T load(Space T *p, memory_order order, memory_scope scope) {          \
    RETURN_ORDERED(Space, __ATOMIC_ACQUIRE, __scoped_atomic_load_n, p);        \
  }                                                                            \
  HELPER void store(Space T *p, T x, memory_order order, memory_scope scope) { \
    RETURN_ORDERED(Space, __ATOMIC_RELEASE, __scoped_atomic_store_n, p, x);    \
  }                                                                            \
  HELPER T compareExchange(Space T *p, T expected, T desired,                  \
                           memory_order order, memory_scope scope) {           \
    RETURN_ORDERED(Space, __ATOMIC_ACQ_REL, COMPARE_EXCHANGE, p, expected,     \
                   desired);                                                   \
  }
#define DEFINE_FETCH(Op, Space, T)                                             \
  DEFINE_UPDATE(Space, T, fetch_##Op, __scoped_atomic_fetch_##Op)
#define FOR_REAL_ARITHMETIC(M, ...)                                            \
  M(add, __VA_ARGS__) M(sub, __VA_ARGS__) M(min, __VA_ARGS__) M(max, __VA_ARGS__)
#define FOR_ARITHMETIC(M, ...)                                                 \
  FOR_REAL_ARITHMETIC(M, __VA_ARGS__)                                          \
  M(and, __VA_ARGS__) M(or, __VA_ARGS__) M(xor, __VA_ARGS__)
#define IN_SHARED_SPACES(T, S, N, M, ...)                                      \
  M(global, T __VA_OPT__(, ) __VA_ARGS__)                                      \
  M(local, T __VA_OPT__(, ) __VA_ARGS__)                                       \
  M(generic, T __VA_OPT__(, ) __VA_ARGS__)
FOR_EACH(INTEGERS_FROM_32, SCALAR, IN_SHARED_SPACES, DEFINE_OPERATIONS)
IN_SHARED_SPACES(ushort, , , DEFINE_OPERATIONS)

/// The object that `p` points to, and a value of its type T, as integers.
#define OBJECT(Space, T) ((Space UNSIGNED(T, ) *)p)
#define BITS_OF(T, X) AS(UNSIGNED(T, ), X)

// OpenCL C 1.x. Only C++ for OpenCL declares the generic overloads.
#define RELAXED memory_order_relaxed, memory_scope_device
#define DEFINE_OLD(T, Name, Parameters, Result)                                \
  BUILTIN T Name Parameters;                                                   \
  BUILTIN T Name Parameters { return Result; }
#define DEFINE_OLD_FETCH(Op, Space, T, Prefix)                                 \
  DEFINE_OLD(T, Prefix##Op, (volatile Space T * p, T x),                       \
             fetch_##Op((Space T *)p, x, RELAXED))
#define DEFINE_OLD_EXCHANGE(Space, T, Prefix)                                  \
  DEFINE_OLD(T, Prefix##xchg, (volatile Space T * p, T x),                     \
             AS(T, exchange(OBJECT(Space, T), BITS_OF(T, x), RELAXED)))
#define DEFINE_OLD_INTEGER(Space, T, Prefix)                                   \
  FOR_ARITHMETIC(DEFINE_OLD_FETCH, Space, T, Prefix)                           \
  DEFINE_OLD_EXCHANGE(Space, T, Prefix)                                        \
  DEFINE_OLD(T, Prefix##inc, (volatile Space T * p), Prefix##add(p, (T)1))     \
  DEFINE_OLD(T, Prefix##dec, (volatile Space T * p), Prefix##sub(p, (T)1))     \
  DEFINE_OLD(T, Prefix##cmpxchg, (volatile Space T * p, T old, T x),           \
             compareExchange((Space T *)p, old, x, RELAXED))
FOR_EACH(INTEGERS_FROM_32, SCALAR, IN_SHARED_SPACES, DEFINE_OLD_INTEGER, atom_)
FOR_EACH(INTEGERS_32, SCALAR, IN_SHARED_SPACES, DEFINE_OLD_INTEGER, atomic_)
FOR_EACH(FLOAT, SCALAR, IN_SHARED_SPACES, DEFINE_OLD_EXCHANGE, atomic_)

// The C11 family: each function with its order and scope given or left out.
#define DEFINE_FORMS(R, Name, Result, ...)                                     \
  BUILTIN R Name##_explicit(__VA_ARGS__, memory_order order,                   \
                            memory_scope scope) {                              \
    return Result;                                                             \
  }                                                                            \
  BUILTIN R Name##_explicit(__VA_ARGS__, memory_order order) {                 \
    memory_scope scope = memory_scope_device;                                  \
    return Result;                                                             \
  }                                                                            \
  BUILTIN R Name(__VA_ARGS__) {                                                \
    memory_order order = memory_order_seq_cst;                                 \
    memory_scope scope = memory_scope_device;                                  \
    return Result;                                                             \
  }

#define DEFINE_C11_FETCH(Op, Space, T, Operand)                                \
  DEFINE_FORMS(T, atomic_fetch_##Op,                                           \
               fetch_##Op((Space T *)p, (T)x, order, scope),                   \
               volatile Space atomic_##T *p, Operand x)
#define DEFINE_C11_INTEGER(Space, T)                                           \
  FOR_ARITHMETIC(DEFINE_C11_FETCH, Space, T, T)
FOR_EACH(INTEGERS_FROM_32, SCALAR, IN_SHARED_SPACES, DEFINE_C11_INTEGER)

// cl_ext_float_atomics.
#define DEFINE_REAL(Space, T)                                                  \
  FOR_REAL_ARITHMETIC(DEFINE_FETCH, Space, T)                                  \
  FOR_REAL_ARITHMETIC(DEFINE_C11_FETCH, Space, T, T)
FOR_EACH(FLOAT_AND_DOUBLE, SCALAR, IN_SHARED_SPACES, DEFINE_REAL)

// For the minimum of halves, LLVM would call the C library.
#define DEFINE_HALF_LIMIT(Op, Space, T)                                        \
  HELPER T fetch_##Op(Space T *p, T x, memory_order order,                     \
                      memory_scope scope) {                                    \
    ushort old, found = load(OBJECT(Space, T), memory_order_relaxed, scope);   \
    do {                                                                       \
      old = found;                                                             \
      found = compareExchange(OBJECT(Space, T), old,                           \
                              BITS_OF(T, f##Op(AS(T, old), x)), order, scope); \
    } while (found != old);                                                    \
    return AS(T, old);                                                         \
  }
#define DEFINE_HALF(Space, T)                                                  \
  DEFINE_FETCH(add, Space, T)                                                  \
  DEFINE_FETCH(sub, Space, T)                                                  \
  DEFINE_HALF_LIMIT(min, Space, T)                                             \
  DEFINE_HALF_LIMIT(max, Space, T)                                             \
  FOR_REAL_ARITHMETIC(DEFINE_C11_FETCH, Space, T, T)
IN_SHARED_SPACES(half, , , DEFINE_HALF)

// atomic_uintptr_t takes a ptrdiff_t.
#define DEFINE_C11_POINTER(Space, T)                                           \
  DEFINE_C11_FETCH(add, Space, T, long) DEFINE_C11_FETCH(sub, Space, T, long)
IN_SHARED_SPACES(ulong, , , DEFINE_C11_POINTER)

// The order for failure may be no stronger than that for success, which serves.
#define DEFINE_COMPARE(Name, Space, Other, T)                                  \
  BUILTIN bool Name##_explicit(volatile Space atomic_##T *p,                   \
                               Other T *expected, T x, memory_order order,     \
                               memory_order failure, memory_scope scope) {     \
    UNSIGNED(T, ) wanted = BITS_OF(T, *expected);                              \
    UNSIGNED(T, )                                                              \
    found = compareExchange(OBJECT(Space, T), wanted, BITS_OF(T, x), order,    \
                            scope);                                            \
    if (found != wanted)                                                       \
      *expected = AS(T, found);                                                \
    return found == wanted;                                                    \
  }                                                                            \
  BUILTIN bool Name##_explicit(volatile Space atomic_##T *p,                   \
                               Other T *expected, T x, memory_order order,     \
                               memory_order failure) {                         \
    return Name##_explicit(p, expected, x, order, failure,                     \
                           memory_scope_device);                               \
  }                                                                            \
  BUILTIN bool Name(volatile Space atomic_##T *p, Other T *expected, T x) {    \
    return Name##_explicit(p, expected, x, memory_order_seq_cst,               \
                           memory_order_seq_cst);                              \
  }
#define COMPARE_IN_generic(Name, Space, T) DEFINE_COMPARE(Name, Space, Space, T)
#define COMPARE_IN_local COMPARE_IN_global
#define COMPARE_IN_global(Name, Space, T)                                      \
  DEFINE_COMPARE(Name, Space, global, T)                                       \
  DEFINE_COMPARE(Name, Space, local, T) DEFINE_COMPARE(Name, Space, private, T)

#define DEFINE_MOVES(Space, T)                                                 \
  DEFINE_FORMS(T, atomic_load, AS(T, load(OBJECT(Space, T), order, scope)),    \
               volatile Space atomic_##T *p)                                   \
  DEFINE_FORMS(void, atomic_store,                                             \
               store(OBJECT(Space, T), BITS_OF(T, x), order, scope),           \
               volatile Space atomic_##T *p, T x)                              \
  DEFINE_FORMS(T, atomic_exchange,                                             \
               AS(T, exchange(OBJECT(Space, T), BITS_OF(T, x), order, scope)), \
               volatile Space atomic_##T *p, T x)
FOR_EACH(HALF, SCALAR, IN_SHARED_SPACES, DEFINE_MOVES)

// Clang's table, unlike its header, gives the value an atomic type.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wmissing-prototypes"
#define DEFINE_ODD_STORE(Space, T)                                             \
  DEFINE_FORMS(void, atomic_store,                                             \
               store(OBJECT(Space, T), *(private ushort *)&x, order, scope),   \
               volatile Space atomic_##T *p, atomic_##T x)
IN_SHARED_SPACES(half, , , DEFINE_ODD_STORE)
#pragma clang diagnostic pop

#define DEFINE_C11(Space, T)                                                   \
  BUILTIN void atomic_init(volatile Space atomic_##T *p, T x) {                \
    *(Space T *)p = x;                                                         \
  }                                                                            \
  DEFINE_MOVES(Space, T)                                                       \
  COMPARE_IN_##Space(atomic_compare_exchange_strong, Space, T)                 \
      COMPARE_IN_##Space(atomic_compare_exchange_weak, Space, T)
FOR_EACH(INTEGERS_FROM_32, SCALAR, IN_SHARED_SPACES, DEFINE_C11)
FOR_EACH(FLOAT_AND_DOUBLE, SCALAR, IN_SHARED_SPACES, DEFINE_C11)

#define DEFINE_FLAG(Space, T)                                                  \
  DEFINE_FORMS(bool, atomic_flag_test_and_set,                                 \
               exchange((Space T *)p, 1, order, scope),                        \
               volatile Space atomic_flag *p)                                  \
  DEFINE_FORMS(void, atomic_flag_clear, store((Space T *)p, 0, order, scope),  \
               volatile Space atomic_flag *p)
IN_SHARED_SPACES(int, , , DEFINE_FLAG)
