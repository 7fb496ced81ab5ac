# The shared library: the games once for each CPU path, behind one copy of everything else.
set(core ${PROJECT_SOURCE_DIR}/src/core)
file(GLOB common_sources CONFIGURE_DEPENDS ${core}/base/*.cpp ${core}/game/*.cpp ${core}/network/*.cpp
     ${core}/engine/*.cpp ${core}/records/*.cpp ${core}/view/*.cpp ${core}/questions/*.cpp
     ${core}/learning/*.cpp ${core}/capi/*.cpp)
file(GLOB_RECURSE path_sources CONFIGURE_DEPENDS ${core}/search/*.cpp ${core}/chess/*.cpp ${core}/chess5d/*.cpp
     ${core}/gype/*.cpp)
# The exceptions: what needs no board is compiled once, and each path has a factory of its own.
list(APPEND common_sources ${core}/chess5d/notation/wire.cpp ${core}/chess5d/rules/variants.cpp)
list(REMOVE_ITEM path_sources ${common_sources})
list(APPEND path_sources ${core}/engine/factory.cpp)
list(REMOVE_ITEM common_sources ${path_sources})

# The macros of windows.h must reach nothing else.
set_source_files_properties(${core}/base/system_threads.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

include(${CMAKE_CURRENT_LIST_DIR}/embed.cmake)
foreach(game chess5d gype)
  embed_file(${PROJECT_SOURCE_DIR}/networks/${game}.net built_in_${game}_network common_sources)
endforeach()

if(EMSCRIPTEN)
  add_library(pyboard OBJECT ${common_sources})
else()
  find_package(Threads REQUIRED)
  add_library(pyboard SHARED ${common_sources})
  target_link_libraries(pyboard PRIVATE Threads::Threads)
endif()
add_library(pyboard::pyboard ALIAS pyboard)
set_target_properties(pyboard PROPERTIES UNITY_BUILD ${PYBOARD_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(pyboard PRIVATE $<BUILD_INTERFACE:pyboard_settings>)
target_include_directories(pyboard INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/core/capi>)
target_compile_definitions(pyboard PRIVATE PYBOARD_BUILDING
                           PYBOARD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

function(add_cpu_path namespace name)
  add_library(pyboard_${namespace} OBJECT ${path_sources})
  target_link_libraries(pyboard_${namespace} PRIVATE pyboard_settings)
  target_compile_definitions(pyboard_${namespace} PRIVATE PYBOARD_BUILDING PYBOARD_PATH=${namespace}
                             PYBOARD_PATH_NAME="${name}")
  target_compile_options(pyboard_${namespace} PRIVATE ${ARGN})
  # One unit lets the compiler inline across files, as link-time optimisation would, and halves the build.
  set_target_properties(pyboard_${namespace} PROPERTIES UNITY_BUILD ${PYBOARD_UNITY} UNITY_BUILD_BATCH_SIZE 0)
  target_sources(pyboard PRIVATE $<TARGET_OBJECTS:pyboard_${namespace}>)
endfunction()

# The order matters. Where both paths hold a copy of some inline function of the standard library, the linker
# keeps the first, and every CPU can run the baseline's.
add_cpu_path(baseline baseline)

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -march=x86-64-v3)
check_cxx_source_compiles("int main() { return __builtin_cpu_supports(\"avx2\"); }" compiler_has_v3)
unset(CMAKE_REQUIRED_FLAGS)
# MinGW's GCC does not align the stack for AVX registers, so its assembler must use the unaligned moves.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND PYBOARD_V3_FLAGS -Wa,-muse-unaligned-vector-move)
endif()
if(PYBOARD_V3 AND compiler_has_v3)
  add_cpu_path(v3 x86-64-v3 -march=x86-64-v3 ${PYBOARD_V3_FLAGS})
  target_compile_definitions(pyboard PRIVATE PYBOARD_HAS_V3)
endif()
