add_subdirectory(Passes)
add_subdirectory(SPIRV)
add_subdirectory(Native)
add_subdirectory(CPU)
