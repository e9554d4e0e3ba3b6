# The core as a library, bloomery::bloomery, for any C++20 compiler; under Emscripten also the
# module that the npm package wraps.
cmake_minimum_required(VERSION 3.21)
project(bloomery LANGUAGES CXX)

option(BLOOMERY_TESTS "Build the native tests and tools" OFF)
option(BLOOMERY_BENCH "Build the native side of the benchmark" OFF)
option(BLOOMERY_SANITIZE "Build with ASan and UBSan" OFF)
option(BLOOMERY_NO_WASM "Under Emscripten, compile to JavaScript" OFF)
set(BLOOMERY_BLAKE2_DIR "" CACHE PATH "A BLAKE2 checkout; if empty, the pinned one is fetched")
set(BLOOMERY_XXHASH_DIR "" CACHE PATH "A folder with xxhash.h; if empty, the pinned one is fetched")

if(NOT BLOOMERY_BLAKE2_DIR OR NOT BLOOMERY_XXHASH_DIR)
  find_program(BLOOMERY_NODE node REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  execute_process(COMMAND ${BLOOMERY_NODE} ${PROJECT_SOURCE_DIR}/scripts/sources.js
                  OUTPUT_VARIABLE pinned COMMAND_ERROR_IS_FATAL ANY)
  if(NOT BLOOMERY_BLAKE2_DIR)
    list(GET pinned 0 BLOOMERY_BLAKE2_DIR)
  endif()
  if(NOT BLOOMERY_XXHASH_DIR)
    list(GET pinned 1 BLOOMERY_XXHASH_DIR)
  endif()
endif()

# What runs for every key is compiled for speed; in the browser, the rest for size.
set(hot
    cpp/src/bit_array.cpp
    cpp/src/filters/ribbon_layer.cpp
    cpp/src/hashing/blake2b_lanes.cpp
    cpp/src/hashing/blake2b_reference.cpp
    cpp/src/hashing/hasher.cpp)
set(cold
    cpp/src/bytes.cpp
    cpp/src/error.cpp
    cpp/src/filters/array_filter.cpp
    cpp/src/filters/bloom_filter.cpp
    cpp/src/filters/counting_filter.cpp
    cpp/src/filters/filter.cpp
    cpp/src/filters/rotating_filter.cpp
    cpp/src/filters/scalable_filter.cpp
    cpp/src/filters/static_builder.cpp
    cpp/src/filters/static_filter.cpp
    cpp/src/format/body.cpp
    cpp/src/format/file.cpp
    cpp/src/format/frame.cpp
    cpp/src/patches/patch.cpp
    cpp/src/sizing.cpp)

add_library(bloomery STATIC ${hot} ${cold})
add_library(bloomery::bloomery ALIAS bloomery)
target_compile_features(bloomery PUBLIC cxx_std_20)
target_include_directories(bloomery PUBLIC cpp/include PRIVATE cpp/src)
target_include_directories(bloomery SYSTEM PRIVATE ${BLOOMERY_BLAKE2_DIR}/ref ${BLOOMERY_XXHASH_DIR})
# No fused multiply-add: sizing must round the same way on every processor.
target_compile_options(bloomery PRIVATE -Wall -Wextra -ffp-contract=off)

if(BLOOMERY_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(bloomery PUBLIC ${sanitizers})
  target_link_options(bloomery PUBLIC ${sanitizers})
endif()

if(EMSCRIPTEN)
  target_compile_options(bloomery PUBLIC -O2 -flto -fno-exceptions -fno-rtti -Wno-version-check
                                         "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=.")
  target_compile_definitions(bloomery PUBLIC NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  set(glue cpp/wasm/bindings.cpp cpp/wasm/exchange.cpp cpp/wasm/unused.cpp)
  # Engines unroll small loops themselves; here it would only add to the download.
  set_source_files_properties(${hot} PROPERTIES COMPILE_OPTIONS "-fno-unroll-loops;-fno-vectorize")
  set_source_files_properties(${cold} ${glue} PROPERTIES COMPILE_OPTIONS -Oz)

  set(unused ${PROJECT_SOURCE_DIR}/cpp/wasm/unused.js)
  set(instantiate ${PROJECT_SOURCE_DIR}/cpp/wasm/instantiate.js)
  add_executable(core ${glue})
  set_target_properties(core PROPERTIES LINK_DEPENDS "${unused};${instantiate}")
  target_link_libraries(core PRIVATE bloomery embind --js-library=${unused}) # after embind
  target_link_options(
    core PRIVATE -Oz -flto -fno-exceptions -fno-rtti -Wno-version-check --no-entry
    # Vectorized, the probe loops are larger and slower: wasm has no fast 64-bit multiply in lanes.
    -Wl,-mllvm=-force-vector-width=1,-mllvm=-force-vector-interleave=1
    -Wl,-mllvm=-slp-threshold=1000
    -Wl,--wrap=siprintf # see unused.cpp
    -sBINARYEN_EXTRA_PASSES=--converge,-Oz
    -sENVIRONMENT=web # naming node would leave imports that break bundlers
    -sWASM_ASYNC_COMPILATION=0 -sDYNAMIC_EXECUTION=0 -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=[]
    -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sMALLOC=emmalloc -sABORTING_MALLOC=0
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sSTACK_SIZE=128KB)
  if(BLOOMERY_NO_WASM)
    target_link_options(core PRIVATE -sWASM=0 -sMAXIMUM_MEMORY=2GB)
  else()
    target_compile_options(bloomery PUBLIC -msimd128)
    target_link_options(core PRIVATE -msimd128 --closure=1 -sEMBIND_AOT -sMAXIMUM_MEMORY=4GB
                        --pre-js=${instantiate})
  endif()
endif()

if(BLOOMERY_BENCH)
  add_executable(bench tests/bench/native.cpp)
  target_link_libraries(bench PRIVATE bloomery)
endif()

if(BLOOMERY_TESTS)
  include(tests/native/targets.cmake)
endif()
