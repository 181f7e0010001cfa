#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include "analysis/changes.hpp"
#include "analysis/edge_counts.hpp"
#include "core/binding.hpp"
#include "core/python_text.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using namespace quartum;

namespace {

using Ints = Array<int64_t>;

template <class Number>
nb::object flat(std::vector<Number> values) {
  const size_t size = values.size();
  return to_array(std::move(values), {size});
}

Changes::Edit to_edit(nb::handle edit) {
  return {to_term(nb::cast<nb::str>(edit[0])), to_term(nb::cast<nb::str>(edit[1])), nb::cast<int>(edit[2])};
}

void make_changes(Changes* self, const nb::list& changes, size_t most_alike) {
  std::vector<Changes::Edits> all;
  for (nb::handle change : changes) {
    all.push_back({to_edit(change.attr("start")), {}, to_edit(change.attr("end"))});
    for (nb::handle edit : change.attr("inner")) all.back().inner.push_back(to_edit(edit));
  }
  new (self) Changes(std::move(all), most_alike);
}

class WordIndex {
 public:
  explicit WordIndex(const Words& words) {
    for (int word = 0; word < words.size(); ++word) numbers_[hash_of(words[word])] = word;
  }

  std::vector<int64_t> find(const Words& words) const {
    std::vector<int64_t> found(words.size());
    for (int word = 0; word < words.size(); ++word) found[word] = numbers_.get(hash_of(words[word]), -1);
    return found;
  }

 private:
  HashMap<int> numbers_;
};

void bind_words(nb::module_& module) {
  nb::class_<Words> words(module, "Words");
  words.def("__init__", [](Words* self, const nb::list& texts) {
    Words words;
    for (nb::handle text : texts) words.add(to_term(nb::cast<nb::str>(text)));
    new (self) Words(std::move(words));
  });
  words.def("__len__", &Words::size);
  words.def("texts", [](const Words& self) {
    nb::list texts;
    for (int word = 0; word < self.size(); ++word) texts.append(to_str(self[word]));
    return texts;
  });
  words.def("take", [](const Words& self, Ints numbers) {
    Words taken;
    for (int64_t number : view(numbers)) taken.add(self[number]);
    return taken;
  });
  nb::class_<WordIndex>(module, "WordIndex")
      .def(nb::init<const Words&>())
      .def("find", [](const WordIndex& self, const Words& words) { return flat(self.find(words)); });
}

using Groups = const std::optional<Ints>&;

Rows to_rows(const Words& words, Groups groups) { return {words, groups ? view(*groups) : Numbers{}}; }

void make_counts(EdgeCounts* self, const Words& words, Ints outcomes, Groups groups, bool from_end, int depth,
                 float smoothing) {
  require(depth >= 0, "the depth is negative");
  new (self) EdgeCounts(to_rows(words, groups), view(outcomes), {from_end, depth, smoothing});
}

EdgeCounts::Shares measure(const EdgeCounts& self, const Words& words, Ints outcomes, Groups groups) {
  return without_gil([&] { return self.shares(to_rows(words, groups), view(outcomes)); });
}

nb::object shares(const EdgeCounts& self, const Words& words, Ints outcomes, Groups groups) {
  return flat(measure(self, words, outcomes, groups).shares);
}

nb::tuple shares_and_depths(const EdgeCounts& self, const Words& words, Ints outcomes, Groups groups) {
  auto found = measure(self, words, outcomes, groups);
  return nb::make_tuple(flat(std::move(found.shares)), flat(std::move(found.depths)));
}

nb::tuple likeliest(const EdgeCounts& self, const Words& words, size_t top, Groups groups) {
  auto found = without_gil([&] { return self.likeliest(to_rows(words, groups), top); });
  return nb::make_tuple(flat(std::move(found.rows)), flat(std::move(found.outcomes)));
}

nb::object totals(const EdgeCounts& self, const Words& words) {
  return to_array(self.totals({words, {}}), {static_cast<size_t>(words.size()), self.depth() + size_t{1}});
}

void bind_edge_counts(nb::module_& module) {
  const auto groups = "groups"_a = nb::none();
  nb::class_<EdgeCounts>(module, "EdgeCounts")
      .def("__init__", make_counts, "words"_a, "outcomes"_a, "groups"_a.none(), "from_end"_a, "depth"_a, "smoothing"_a)
      .def("shares", shares, "words"_a, "outcomes"_a, groups)
      .def("shares_and_depths", shares_and_depths, "words"_a, "outcomes"_a, groups)
      .def("likeliest", likeliest, "words"_a, "top"_a, groups)
      .def("totals", totals);
}

}  // namespace

NB_MODULE(_native, module) {
  bind_words(module);
  bind_edge_counts(module);
  nb::class_<Changes>(module, "Changes")
      .def("__init__", make_changes)
      .def("apply", [](const Changes& self, const Words& words) {
        auto found = without_gil([&] { return self.apply(words); });
        return nb::make_tuple(flat(std::move(found.words)), flat(std::move(found.changes)), std::move(found.texts));
      });
}
