// Networks, and the games that they learn from.
#include <pybind11/numpy.h>

#include "gype/evaluation/input_groups.h"
#include "learning/row_sums.h"
#include "learning/samples.h"
#include "learning/self_play.h"
#include "network/file.h"
#include "python/binding.h"

namespace pyboard {

namespace {

using Matrix16 = py::array_t<std::int16_t, py::array::c_style>;

// It takes the numbers over. To copy them would keep Python's other threads waiting.
template <class Number>
py::array_t<Number> array_of(std::vector<Number>& numbers) {
  auto kept = std::make_unique<std::vector<Number>>(std::move(numbers));
  const py::capsule owner(kept.get(), [](void* vector) { delete static_cast<std::vector<Number>*>(vector); });
  const std::vector<Number>* owned = kept.release();
  return py::array_t<Number>(static_cast<py::ssize_t>(owned->size()), owned->data(), owner);
}

py::bytes play(Engine& engine, const std::string& game, const std::vector<std::string>& starts,
               std::uint64_t nodes, int max_turns, std::uint64_t seed, Control* given) {
  return interruptible(given, [&](Control& control) {
    return write_game_log(play_games(engine, game, starts, {nodes, max_turns, seed}, control));
  });
}

py::tuple samples_of(const std::string& log, const Network* judge) {
  using namespace py::literals;
  Samples samples = interruptible(nullptr, [&](Control&) { return read_samples(log, judge); });
  NetworkInputs& inputs = samples.inputs;
  return py::make_tuple(
      samples.game,
      py::dict("tallies"_a = array_of(inputs.tallies), "rows"_a = array_of(inputs.rows),
               "roles"_a = array_of(inputs.roles), "board_counts"_a = array_of(inputs.board_counts),
               "overview"_a = array_of(inputs.overview), "scores"_a = array_of(samples.scores),
               "games"_a = array_of(samples.games), "turns_left"_a = array_of(samples.turns_left),
               "played_best"_a = array_of(samples.played_best), "results"_a = array_of(samples.results),
               "values"_a = array_of(samples.values)));
}

using Floats = py::array_t<float, py::array::c_style>;
using BagRows = py::array_t<std::uint16_t, py::array::c_style>;

// Gives a matrix of `height` rows, as wide as `from`.
template <auto kKernel>
Floats over_bags(const BagRows& rows, const Floats& from, py::ssize_t height) {
  const auto size = [](py::ssize_t count) { return static_cast<std::size_t>(count); };
  Floats to({height, from.shape(1)});
  const Bags bags{{rows.data(), size(rows.size())}, size(rows.shape(1))};
  const std::span<const float> source(from.data(), size(from.size()));
  const std::span<float> target(to.mutable_data(), size(to.size()));
  const std::size_t width = size(from.shape(1));
  {
    const py::gil_scoped_release released;
    kKernel(bags, width, source, target);
  }
  return to;
}

py::bytes network_bytes(const std::string& game, const std::vector<Matrix16>& matrices) {
  NetworkFile file{game};
  for (const Matrix16& matrix : matrices) {
    file.tensors.push_back({static_cast<int>(matrix.shape(0)),
                            static_cast<int>(matrix.shape(1)),
                            {matrix.data(), matrix.data() + matrix.size()}});
  }
  return write_network(file);
}

py::tuple network_tensors(const std::string& bytes) {
  const NetworkFile file = read_network(bytes);
  std::vector<Matrix16> matrices;
  matrices.reserve(file.tensors.size());
  for (const Tensor& tensor : file.tensors)
    matrices.push_back(Matrix16({tensor.rows, tensor.columns}, tensor.values.data()));
  return py::make_tuple(py::bytes(file.game), matrices);
}

}  // namespace

void register_learning(py::module_& module) {
  using namespace py::literals;
  py::classh<Network>(module, "Network").def(py::init([](const std::string& bytes) {
    return open_network(bytes);
  }));
  module.attr("most_network_bytes") = kMostNetworkBytes;
  module.attr("gype_input_shapes") = kGypeInputShapes;
  module.attr("gype_die_inputs") = static_cast<int>(kSeatTurn);
  module.def("write_network", network_bytes);
  module.def("read_network", network_tensors);
  module.def("play_games", play, "engine"_a, "game"_a, "starts"_a, "nodes"_a, "max_turns"_a, "seed"_a,
             "control"_a = nullptr);
  module.def("sum_rows", over_bags<sum_rows>);
  module.def("spread_sums", over_bags<spread_sums>);
  module.def("read_samples", samples_of, "log"_a, "judge"_a = nullptr);
}

}  // namespace pyboard
