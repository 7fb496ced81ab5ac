# The C interface as an ES module and its WebAssembly. tools/wasm makes the JavaScript package of them.
add_executable(wasm $<TARGET_OBJECTS:pyboard> $<TARGET_OBJECTS:pyboard_baseline>)
set_target_properties(wasm PROPERTIES LINKER_LANGUAGE CXX)
# The objects are already optimised, and some builds of Emscripten have a binaryen too old for a link above -O1.
target_link_options(wasm PRIVATE -O1 -fwasm-exceptions --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker
                    -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sSTACK_SIZE=8MB -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_FUNCTIONS=_malloc,_free
                    -sEXPORTED_RUNTIME_METHODS=HEAPU8,UTF8ToString,addFunction,removeFunction)
