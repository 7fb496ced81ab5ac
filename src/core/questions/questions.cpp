#include "questions/questions.h"

#include "base/text.h"
#include "questions/answers.h"

namespace pyboard::questions {

namespace {

struct Question {
  std::string_view name;
  JsonOut (*of_request)(const Fields&) = nullptr;
  JsonOut (*of_file)(std::string_view) = nullptr;
};

constexpr std::array<Question, 16> kQuestions = {{
    {"variants", answer_variants},
    {"new", answer_new},
    {"view", answer_view},
    {"choices", answer_choices},
    {"why_not", answer_why_not},
    {"reorder", answer_reorder},
    {"setup", answer_setup},
    {"turns", answer_turns},
    {"turn", answer_turn},
    {"record", answer_record},
    {"edit", answer_edit},
    {"referee", answer_referee},
    {"goal", answer_goal},
    {"load", nullptr, answer_load},
    {"read", nullptr, answer_read},
    {"write", nullptr, answer_write},
}};

const Question& question_named(std::string_view name) {
  const auto found = std::ranges::find(kQuestions, name, &Question::name);
  if (found == kQuestions.end())
    throw Error(Fault::kArgument,
                quoted(name) + " is not a question: ask " + join(names(), ", ") + " or search");
  return *found;
}

}  // namespace

std::vector<std::string_view> names() {
  std::vector<std::string_view> all(kQuestions.size());
  std::ranges::transform(kQuestions, all.begin(), &Question::name);
  return all;
}

bool takes_a_file(std::string_view name) { return question_named(name).of_file != nullptr; }

std::string answer(std::string_view name, std::string_view request) {
  const Question& question = question_named(name);
  return (question.of_file != nullptr ? question.of_file(request)
                                      : question.of_request(parse_request(request)))
      .text();
}

}  // namespace pyboard::questions
