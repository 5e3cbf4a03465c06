cmake_minimum_required(VERSION 3.20)
project(saxpy C)

# For editors. It lists the kernels too.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(OpenCL REQUIRED)
find_package(oclc REQUIRED)

# Gives saxpy_program.h, with the SPIR-V in the array saxpy_program.
oclc_add_kernels(saxpy_program SOURCES saxpy.cl factor.h EMBED)

add_executable(saxpy main.c)
target_link_libraries(saxpy PRIVATE saxpy_program OpenCL::OpenCL)
