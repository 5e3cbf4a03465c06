// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=haswell -S -emit-llvm %s -o - \
// RUN:   | FileCheck --check-prefix=LANES --implicit-check-not=@small --implicit-check-not=gather %s
// RUN: oclc -cl-std=CL3.0 --target=x86_64 -mcpu=haswell -S -emit-llvm -O0 %s -o - \
// RUN:   | FileCheck --check-prefix=PLAIN --implicit-check-not=@meets --implicit-check-not='x i32>' %s

int small(int x) { return x + 1; }

__attribute__((noinline)) void kept(int *table, int n) {
  for (int i = 0; i < n; ++i)
    table[i] = table[n] * (int)get_global_id(0);
}

__attribute__((noinline)) void meets(void) { barrier(CLK_GLOBAL_MEM_FENCE); }

// One variant serves both calls, and the array stays interleaved by lane.
// LANES:       define void @oclc.kernel.k(
// LANES-COUNT-2: call fastcc void @[[KEPT:kept[.0-9]*.x8[.0-9v]*]](
// LANES:       define internal fastcc void @[[KEPT]](
// LANES:       mul nsw <8 x i32>

// PLAIN-DAG:   call {{.*}}@small(
// PLAIN-DAG:   call {{.*}}@kept(
kernel void k(global int *out, int n) {
  int table[100];
  table[n] = small(out[get_global_id(0)]);
  kept(table, n);
  meets();
  kept(table, n - 1);
  out[get_global_id(0)] = table[0];
}
