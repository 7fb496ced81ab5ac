# Writes a source file in which `function` returns the bytes of `file`, and adds it to `sources`.
function(embed_file file function sources)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  set(source ${PROJECT_BINARY_DIR}/embedded/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "network/file.h"

std::string_view pyboard::@function@() {
  static const unsigned char bytes[] = {
@bytes@};
  return {reinterpret_cast<const char*>(bytes), sizeof(bytes)};
}
]])
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${sources} ${${sources}} ${source} PARENT_SCOPE)
endfunction()
