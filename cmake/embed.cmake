# Writes a source file in which `function` returns the bytes of `file`, and adds it to `sources`.
# `header` declares the function.
function(embed_file file header function sources)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
  get_filename_component(name ${file} NAME)
  set(source ${PROJECT_BINARY_DIR}/embedded/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include "@header@"

std::string_view pyboard::@function@() {
  static const unsigned char bytes[] = {
@bytes@};
  return {reinterpret_cast<const char*>(bytes), sizeof(bytes)};
}
]])
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  set(${sources} ${${sources}} ${source} PARENT_SCOPE)
endfunction()
