# The native tests and the interop tool; with BLOOMERY_FUZZ, the fuzzers instead.
option(BLOOMERY_FUZZ "Build the libFuzzer targets instead of the tests" OFF)

target_compile_options(bloomery PRIVATE -O1 PUBLIC -g1)

# The library with its private headers, and the reference code to compare it with.
add_library(reference STATIC tests/native/blake2b_reference.cpp)
target_link_libraries(reference PUBLIC bloomery)
target_include_directories(reference SYSTEM PRIVATE ${BLOOMERY_BLAKE2_DIR}/ref)
target_compile_options(reference PRIVATE -O1 -fno-sanitize=all)
add_library(internals INTERFACE)
target_link_libraries(internals INTERFACE reference)
target_include_directories(internals INTERFACE cpp/src)
target_compile_options(internals INTERFACE -Wall -Wextra -Wno-missing-field-initializers)

if(BLOOMERY_FUZZ)
  include(tests/native/fuzz/targets.cmake)
  return()
endif()

find_package(GTest REQUIRED)
file(GLOB tests CONFIGURE_DEPENDS tests/native/*_test.cpp)
add_executable(native_tests ${tests})
target_link_libraries(native_tests PRIVATE internals GTest::gtest_main)
target_include_directories(native_tests SYSTEM PRIVATE ${BLOOMERY_BLAKE2_DIR})
# Most of the compile time is GoogleTest's headers, and optimizing its macros. So the files are
# compiled as one, unoptimized; the library that they test keeps -O1.
set_target_properties(native_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

add_executable(interop_tool tests/node/interop/tool.cpp)
target_link_libraries(interop_tool PRIVATE internals)
