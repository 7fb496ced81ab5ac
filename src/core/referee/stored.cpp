// A referee as JSON, for its host to keep.
#include <charconv>
#include <cmath>

#include "records/json_form.h"
#include "referee/referee.h"

namespace pyboard::referee {

namespace {

constexpr int kStoredVersion = 1;

// They are text, since JavaScript would round so large a number.
SecretKey key_in(const std::vector<std::string>& halves) {
  SecretKey key{};
  const auto read = [&](std::size_t half) {
    const char* end = halves[half].data() + halves[half].size();
    const auto [stop, fault] = std::from_chars(halves[half].data(), end, key[half]);
    return stop == end && fault == std::errc();
  };
  if (halves.size() != key.size() || !read(0) || !read(1))
    throw Error(Fault::kArgument, "the stored referee's key is damaged");
  return key;
}

}  // namespace

JsonOut Referee::stored() {
  look_at_clock();
  const auto text_of = [](const std::optional<TimeControl>& control) { return control ? control->text : ""; };
  return JsonOut::object(
      {{"version", kStoredVersion},
       {"clocks", JsonOut::list_of(terms_.clocks, text_of)},
       {"key", JsonOut::list_of(key_, [](std::uint64_t half) { return std::to_string(half); })},
       {"spent", JsonOut::millionths(std::llround(1e6 * spent_))},
       {"offers", offers_},
       {"record", records::json_of(record_)}});
}

Referee Referee::restored(const Json& stored, Now now) {
  const Fields fields(stored);
  if (fields.number("version", 0) != kStoredVersion)
    throw Error(Fault::kArgument, "the stored referee's version is unknown to this one: upgrade pyboard");
  try {
    records::Record record = records::record_in(fields.object("record").json(), true);
    const int end = record.end_of(0);
    Terms terms{terms_in(fields, record.start().seats()).clocks};
    Referee referee(std::move(record), end, std::move(terms), std::move(now), fields.real("spent"));
    referee.key_ = key_in(fields.texts("key"));
    for (const int seat : fields.numbers("offers")) referee.offer_draw(Seat(seat));
    return referee;
  } catch (const Finding& finding) {
    throw Error(Fault::kArgument, "the stored referee's game is damaged: " + finding.cause());
  }
}

}  // namespace pyboard::referee
