// Every source file starts with this.

#pragma clang system_header

#include "opencl-c-base.h"
