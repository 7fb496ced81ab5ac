# The wheel: both extension modules use the one shared library that lies beside them.
if(CMAKE_CROSSCOMPILING)
  # The target's interpreter cannot be asked, so the modules get the plain suffix, which any Python imports.
  find_package(Python 3.11 REQUIRED COMPONENTS Development.Module)
  set(Python_SOABI "")
  set(PYBIND11_USE_CROSSCOMPILING ON)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
# Python's header for Windows learns that pointers have 64 bits only from MSVC.
if(MINGW AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  set_property(TARGET Python::Module APPEND PROPERTY INTERFACE_COMPILE_DEFINITIONS MS_WIN64)
endif()
find_package(pybind11 CONFIG REQUIRED)
find_package(Cython MODULE REQUIRED)
include(UseCython)

file(GLOB binding_sources CONFIGURE_DEPENDS src/core/python/*.cpp)
file(GLOB_RECURSE deciding_files CONFIGURE_DEPENDS src/core/*.h src/core/*.cpp src/pyboard/_protocol/*.py networks/*.net
     books/*.5dpgn)
list(JOIN deciding_files "\n" listed)
file(CONFIGURE OUTPUT deciding_files.txt CONTENT "@listed@" @ONLY)
add_custom_command(OUTPUT build_id.cpp DEPENDS ${deciding_files} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DLIST=${PROJECT_BINARY_DIR}/deciding_files.txt -DOUTPUT=build_id.cpp -P
                           ${CMAKE_CURRENT_LIST_DIR}/build_id.cmake)
set_source_files_properties(${PROJECT_BINARY_DIR}/build_id.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
pybind11_add_module(_core NO_EXTRAS ${binding_sources} build_id.cpp)
target_link_libraries(_core PRIVATE pyboard pyboard_settings)
# The bindings only pass calls on, and a first build waits for them.
set(light_optimisation $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
target_compile_options(_core PRIVATE ${light_optimisation})
# pybind11's headers take longer to compile than the bindings do.
set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(CMAKE_CROSSCOMPILING AND WIN32)
  set_target_properties(_core PROPERTIES SUFFIX .pyd)
endif()

cython_transpile(src/pyboard/batch.pyx LANGUAGE C CYTHON_ARGS -3 -I${PROJECT_SOURCE_DIR}/src OUTPUT_VARIABLE batch_source)
python_add_library(batch MODULE WITH_SOABI ${batch_source})
target_link_libraries(batch PRIVATE pyboard)
target_compile_options(batch PRIVATE ${light_optimisation})

set_target_properties(_core batch PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
install(TARGETS _core batch pyboard LIBRARY DESTINATION pyboard RUNTIME DESTINATION pyboard ARCHIVE DESTINATION pyboard)
install(FILES src/core/capi/pyboard.h src/core/capi/pyboard_export.h DESTINATION pyboard/include)
install(DIRECTORY tests/suites DESTINATION pyboard FILES_MATCHING PATTERN "*.perft")
