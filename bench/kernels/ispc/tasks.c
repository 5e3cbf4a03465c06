// The task system that ISPC's `launch` calls, on OpenMP's threads.

#include <omp.h>
#include <stdint.h>
#include <stdlib.h>

typedef void Task(void *Data, int Thread, int Threads, int Index, int Count,
                  int X, int Y, int Z, int CountX, int CountY, int CountZ);

// A function here launches once, so its handle is that one block of arguments.
void *ISPCAlloc(void **Handle, int64_t Size, int32_t Alignment) {
  if (*Handle || posix_memalign(Handle, Alignment, Size))
    abort();
  return *Handle;
}

void ISPCLaunch(void **Handle, Task *Run, void *Data, int CountX, int CountY,
                int CountZ) {
  int Count = CountX * CountY * CountZ;
#pragma omp parallel for schedule(dynamic) if (Count > 1)
  for (int I = 0; I < Count; ++I)
    Run(Data, omp_get_thread_num(), omp_get_num_threads(), I, Count, I % CountX,
        I / CountX % CountY, I / CountX / CountY, CountX, CountY, CountZ);
}

void ISPCSync(void *Handle) { free(Handle); }
