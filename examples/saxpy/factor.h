// Shared by the kernel and the host. Changing it rebuilds both.
#define FACTOR 2.0f
