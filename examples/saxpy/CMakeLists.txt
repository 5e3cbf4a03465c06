cmake_minimum_required(VERSION 3.20)
project(saxpy C)

find_package(OpenCL REQUIRED)
find_package(oclc REQUIRED)

# Gives saxpy_program.h, with the SPIR-V in the array saxpy_program.
oclc_add_kernels(saxpy_program SOURCES saxpy.cl EMBED)

add_executable(saxpy main.c)
target_link_libraries(saxpy PRIVATE saxpy_program OpenCL::OpenCL)
