# The shared library: the games once for each CPU path, behind one copy of everything else.
set(core ${PROJECT_SOURCE_DIR}/src/core)
set(common_sources "")
foreach(folder base game network engine records view setup review referee questions learning capi)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${core}/${folder}/*.cpp)
  list(APPEND common_sources ${found})
endforeach()
file(GLOB_RECURSE path_sources CONFIGURE_DEPENDS ${core}/search/*.cpp ${core}/chess/*.cpp ${core}/chess5d/*.cpp
     ${core}/gype/*.cpp)
# The exceptions: what needs no board is compiled once, and each path has a factory of its own.
foreach(name chess5d/notation/wire chess5d/rules/variants chess5d/game chess5d/view gype/game gype/view)
  list(APPEND common_sources ${core}/${name}.cpp)
endforeach()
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
# No search runs in the shared code, and a first build waits for it.
target_compile_options(pyboard PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O2>)
target_include_directories(pyboard INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/core/capi>)
target_compile_definitions(pyboard PRIVATE PYBOARD_BUILDING
                           PYBOARD_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

# Within a unit the compiler inlines across files. Several units keep every core of the machine at work.
foreach(source ${path_sources})
  if(source MATCHES "/core/chess5d/(play/|evaluation/|rules/|searching)")
    set(group 5d_search)
  elseif(source MATCHES "/core/(chess5d|search)/")
    set(group 5d_turns)
  elseif(source MATCHES "/core/gype/")
    set(group gype)
  else()
    set(group chess)
  endif()
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

function(add_cpu_path namespace name)
  add_library(pyboard_${namespace} OBJECT ${path_sources})
  target_link_libraries(pyboard_${namespace} PRIVATE pyboard_settings)
  target_compile_definitions(pyboard_${namespace} PRIVATE PYBOARD_BUILDING PYBOARD_PATH=${namespace}
                             PYBOARD_PATH_NAME="${name}")
  target_compile_options(pyboard_${namespace} PRIVATE ${ARGN})
  set_target_properties(pyboard_${namespace} PROPERTIES UNITY_BUILD ${PYBOARD_UNITY} UNITY_BUILD_MODE GROUP)
  target_sources(pyboard PRIVATE $<TARGET_OBJECTS:pyboard_${namespace}>)
  set(cpu_paths ${cpu_paths} ${namespace} PARENT_SCOPE)
  string(TOUPPER PYBOARD_HAS_${namespace} flag)
  target_compile_definitions(pyboard PRIVATE ${flag})
endfunction()

include(CheckCXXSourceCompiles)
set(CMAKE_REQUIRED_FLAGS -march=x86-64-v3)
check_cxx_source_compiles("int main() { return __builtin_cpu_supports(\"avx2\"); }" compiler_has_v3)
unset(CMAKE_REQUIRED_FLAGS)
set(with_baseline ON)
set(with_v3 OFF)
if(PYBOARD_V3 AND compiler_has_v3)
  set(with_v3 ON)
endif()
if(with_v3 AND PYBOARD_NATIVE AND NOT CMAKE_CROSSCOMPILING)
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_INCLUDES ${core})
  check_cxx_source_runs("#define PYBOARD_HAS_V3
    #include \"base/intrinsics.h\"
    int main() { return pyboard::cpu_runs_v3() && !pyboard::has_slow_pext() ? 0 : 1; }" this_cpu_prefers_v3)
  unset(CMAKE_REQUIRED_INCLUDES)
  if(this_cpu_prefers_v3)
    set(with_baseline OFF)
  else()
    set(with_v3 OFF)
  endif()
endif()

# The order matters. Where both paths hold a copy of some inline function of the standard library, the linker
# keeps the first, and every CPU can run the baseline's.
if(with_baseline)
  add_cpu_path(baseline baseline)
endif()
# MinGW's GCC does not align the stack for AVX registers, so its assembler must use the unaligned moves.
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  list(APPEND PYBOARD_V3_FLAGS -Wa,-muse-unaligned-vector-move)
endif()
# GCC would copy a vector in halves, and to load the whole of it then waits for both.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
  list(APPEND PYBOARD_V3_FLAGS -mmove-max=256 -mstore-max=256)
endif()
if(with_v3)
  add_cpu_path(v3 x86-64-v3 -march=x86-64-v3 ${PYBOARD_V3_FLAGS})
endif()
