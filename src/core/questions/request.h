// The fields of a question. Each accessor throws for one of the wrong kind.
#pragma once

#include "game/game.h"
#include "records/json.h"

namespace pyboard::questions {

class Request {
 public:
  explicit Request(std::string_view json);

  bool has(std::string_view name) const { return json_.find(name) != nullptr; }
  std::string text(std::string_view name) const;
  std::string text(std::string_view name, std::string_view otherwise) const {
    return has(name) ? text(name) : std::string(otherwise);
  }
  int number(std::string_view name, int otherwise) const;
  // Modulo 2^64.
  std::uint64_t seed() const;
  // These are empty where the field is missing.
  std::vector<std::string> texts(std::string_view name) const;
  std::vector<std::pair<std::string, std::string>> pairs(std::string_view name) const;

  // From `game`, `start` and `seed`.
  std::unique_ptr<Game> start() const;
  // After `words`.
  std::unique_ptr<Game> position() const;

 private:
  const records::Json& field(std::string_view name, records::Json::Kind kind, std::string_view what) const;
  const std::string& digits(std::string_view name) const;

  records::Json json_;
};

// Throws for orthodox chess.
void require_playable(std::string_view game);

}  // namespace pyboard::questions
