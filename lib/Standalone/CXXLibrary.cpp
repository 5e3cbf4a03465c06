// What the C++ library's templates need of its compiled part. These stay local
// to the support code, so a program's own C++ library is not disturbed.

#include <cstdio>
#include <cstdlib>
#include <new>

[[noreturn]] static void giveUp(const char *Reason) {
  fprintf(stderr, "oclc: %s\n", Reason);
  abort();
}

static void *checked(void *Block) {
  if (!Block)
    giveUp("out of memory");
  return Block;
}

void *operator new(size_t Size) { return checked(malloc(Size)); }
void *operator new(size_t Size, std::align_val_t Alignment) {
  return checked(aligned_alloc(size_t(Alignment), Size));
}
void operator delete(void *Block) noexcept { free(Block); }
void operator delete(void *Block, size_t) noexcept { free(Block); }
void operator delete(void *Block, size_t, std::align_val_t) noexcept {
  free(Block);
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-std-namespace-modification)
namespace std {
void __throw_bad_alloc() { giveUp("out of memory"); }
void __throw_bad_array_new_length() { giveUp("out of memory"); }
void __throw_bad_function_call() { giveUp("a call of an empty function"); }
void __throw_length_error(const char *What) { giveUp(What); }
void __throw_logic_error(const char *What) { giveUp(What); }
void __throw_out_of_range_fmt(const char *What, ...) { giveUp(What); }
void __throw_system_error(int) { giveUp("a mutex cannot be locked"); }
} // namespace std
// NOLINTEND(readability-identifier-naming,bugprone-std-namespace-modification)
