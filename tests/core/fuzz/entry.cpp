// PYBOARD_FUZZ chooses the target. tools/fuzz.py builds and seeds them.
#include <cstdint>
#include <map>

#include "base/error.h"
#include "targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pyboard::fuzz;
  static const std::map<std::string_view, void (*)(std::string_view)> kTargets = {
      {"5dfen", fuzz_5dfen},     {"gype", fuzz_gype},       {"moves", fuzz_moves},
      {"c", fuzz_c_interface},   {"network", fuzz_network}, {"games", fuzz_games},
      {"records", fuzz_records}, {"trees", fuzz_trees},     {"questions", fuzz_questions},
      {"referee", fuzz_referee}};
  static const auto kTarget = kTargets.at(std::getenv("PYBOARD_FUZZ"));
  try {
    kTarget({reinterpret_cast<const char*>(data), size});
  } catch (const pyboard::Error& error) {
    require(*error.what() != '\0');
  }
  return 0;
}
