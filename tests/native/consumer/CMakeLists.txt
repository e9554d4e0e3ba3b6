# All that another project needs in order to use the core.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

add_subdirectory(../../.. bloomery)
add_executable(consumer ../../released/headers.cpp)
target_link_libraries(consumer PRIVATE bloomery::bloomery)
add_executable(consumer-1.1 ../../released/1.1/headers.cpp)
target_link_libraries(consumer-1.1 PRIVATE bloomery::bloomery)
