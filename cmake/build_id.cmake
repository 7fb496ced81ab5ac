# A script that writes a source file with a hash of all that decides how the engine plays, so that a match can tell
# one build from the next. The same sources give the same hash on every machine.
file(STRINGS ${LIST} files ENCODING UTF-8)
set(hashes "")
foreach(file ${files})
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 whole "${hashes}")
string(SUBSTRING ${whole} 0 10 id)
file(WRITE ${OUTPUT} "extern const char* const kBuildId;\nconst char* const kBuildId = \"${id}\";\n")
