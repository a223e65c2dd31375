// Results by name, and the callback that sees them while a job runs.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/matrix.hpp"

namespace kriga::impl {

class Report {
 public:
  struct Entry {
    std::string name;
    std::variant<Vector, std::string> value;  // a number is a list of one
  };

  void add(std::string name, double number) { add(std::move(name), Vector{number}); }
  void add(std::string name, Vector list) {
    entries_.push_back({std::move(name), std::move(list)});
  }
  void add(std::string name, std::string text) {
    entries_.push_back({std::move(name), std::move(text)});
  }

  // Replaces an entry by another report's.
  void take(std::string_view name, const Report& other) {
    entries_[&find(name) - entries_.data()] = other.find(name);
  }

  // Each throws for an unknown name or an entry of another kind.
  [[nodiscard]] double number(std::string_view name) const;
  [[nodiscard]] const Vector& list(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

 private:
  [[nodiscard]] const Entry& find(std::string_view name) const;

  std::vector<Entry> entries_;
};

// Returns whether to go on; false keeps the best so far. To abort, it throws. It may be empty, and
// is called on the thread that started the job.
using Progress = std::function<bool(Report)>;

}  // namespace kriga::impl
