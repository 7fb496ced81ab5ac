cmake_minimum_required(VERSION 3.21)
project(pyboard VERSION 1.2.0 LANGUAGES C CXX)

option(PYBOARD_WERROR "Treat warnings as errors" OFF)
option(PYBOARD_V3 "Also build the x86-64-v3 path, where the target has one" ON)
option(PYBOARD_NATIVE "Build only the CPU path that this machine will use" OFF)
option(PYBOARD_UNITY "Compile many files as one unit, which is far quicker for a whole build" ON)
option(PYBOARD_TUNING "Make the search's constants settable, for a tuner" OFF)
option(PYBOARD_TESTS "Build the core's own tests" OFF)
option(PYBOARD_FUZZERS "Build the libFuzzer targets (Clang)" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(pyboard_settings INTERFACE)
target_include_directories(pyboard_settings INTERFACE ${PROJECT_SOURCE_DIR}/src/core)
target_compile_definitions(pyboard_settings INTERFACE PYBOARD_VERSION="${PROJECT_VERSION}"
                           $<$<BOOL:${PYBOARD_TUNING}>:PYBOARD_TUNING>)
if(MSVC)
  target_compile_options(pyboard_settings INTERFACE /W3 /utf-8 /constexpr:steps100000000)
else()
  # A fused multiply-add rounds otherwise, and a search would differ from one CPU to the next.
  target_compile_options(pyboard_settings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                         $<$<BOOL:${PYBOARD_WERROR}>:-Werror>
                         $<$<CXX_COMPILER_ID:Clang,AppleClang>:-fconstexpr-steps=100000000>)
endif()

# Users of the result have no MinGW, so its runtime is linked in.
if(MINGW)
  add_link_options(-static)
endif()

if(EMSCRIPTEN)
  target_compile_options(pyboard_settings INTERFACE -fwasm-exceptions -msimd128)
  set(PYBOARD_V3 OFF)
endif()

include(cmake/core.cmake)
if(EMSCRIPTEN)
  include(cmake/wasm.cmake)
elseif(SKBUILD)
  include(cmake/python.cmake)
else()
  include(cmake/install.cmake)
endif()
if(PYBOARD_TESTS OR PYBOARD_FUZZERS)
  enable_testing()
  add_subdirectory(tests/core)
elseif(SKBUILD AND NOT CMAKE_CROSSCOMPILING)
  # A wheel does not wait for them. The test command builds them here, from the same objects.
  set(PYBOARD_TESTS ON)
  enable_testing()
  add_subdirectory(tests/core EXCLUDE_FROM_ALL)
endif()
