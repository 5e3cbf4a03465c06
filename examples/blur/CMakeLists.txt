cmake_minimum_required(VERSION 3.20)
project(blur C)

find_package(oclc REQUIRED)

# Gives a library with the function blur(), and its header blur.h.
oclc_add_kernels(blur SOURCES blur.cl STANDALONE)

add_executable(blur-ppm main.c)
target_link_libraries(blur-ppm PRIVATE blur)
