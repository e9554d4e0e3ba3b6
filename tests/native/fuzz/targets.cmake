# The libFuzzer targets, which need Clang.
target_compile_options(bloomery PUBLIC -O1 -fsanitize=fuzzer-no-link)
# Coverage of a hash function steers nothing, and tracing it would take most of the time.
file(GLOB hashes cpp/src/schemes/*.cpp cpp/src/foreign/murmur3.cpp)
set_property(SOURCE ${hashes} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)

foreach(name filter patch foreign)
  add_executable(fuzz_${name} tests/native/fuzz/${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE internals)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
