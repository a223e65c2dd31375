#include "learn/bpo/grid.hpp"

#include <array>
#include <set>
#include <utility>

namespace kriga::impl {
namespace {

constexpr Index deepest_level = 30;

struct Cell {
  Index level = 0;  // the number of halvings
  std::array<Index, most_grid_axes> at{};

  auto operator<=>(const Cell&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm

  [[nodiscard]] Cell parent() const {
    Cell up{level - 1, at};
    for (Index& index : up.at) index /= 2;
    return up;
  }
};

class Grid {
 public:
  Grid(const Terrain& terrain, Index cells) : terrain_(terrain), cells_(cells) {
    for_each_in_block({}, cells, [&](const Cell& cell) { fresh_.push_back(cell); });
  }

  Placement refine(const NodeEffort& effort) && {
    for (Index spent = 0; !fresh_.empty();) {
      if (spent > 0 && spent + std::ssize(fresh_) > effort.evaluations)
        return {std::move(nodes_), false};
      spent += std::ssize(fresh_);
      if (!evaluate_fresh()) return {std::move(nodes_), false};
      const Vector weights = terrain_.weigh(nodes_);
      for (std::size_t i = 0; i < weights.size(); ++i) {
        if (weights[i] * static_cast<double>(effort.resolution) > 1 + 1e-9)
          split_around(leaves_[i]);
      }
      if (effort.resolution > 1) seek_anchor();
      std::erase_if(fresh_, [&](const Cell& cell) { return split_.contains(cell); });
    }
    return {std::move(nodes_), true};
  }

 private:
  // The cells from `corner` up, `side` of them along each axis.
  template <class Visit>
  void for_each_in_block(const Cell& corner, Index side, const Visit& visit) const {
    for (Cell cell = corner;;) {
      visit(cell);
      Index k = 0;
      for (; k < terrain_.dimension && ++cell.at[k] == corner.at[k] + side; ++k)
        cell.at[k] = corner.at[k];
      if (k == terrain_.dimension) return;
    }
  }

  // Its neighbours come down to its own level, so that the grid can follow a ridge out of a cell.
  void split_around(const Cell& heavy) {
    if (heavy.level == deepest_level) return;
    split(heavy);
    if (heavy.level == 0) return;
    Cell corner = heavy;
    for (Index k = 0; k < terrain_.dimension; ++k) --corner.at[k];
    for_each_in_block(corner, 3, [&](const Cell& neighbour) {
      const auto inside = [&](Index index) { return index >= 0 && index < cells_ << heavy.level; };
      if (std::ranges::all_of(neighbour.at, inside)) split(neighbour.parent());
    });
  }

  // In a vast box every cell can miss the basin. An anchor that beats them all shows where it is.
  void seek_anchor() {
    constexpr Index levels = 8;
    const Node& anchor = terrain_.anchor;
    if (!(anchor.cost < std::ranges::min_element(nodes_, {}, &Node::cost)->cost)) return;
    for (Cell cell; cell.level < levels; ++cell.level) {
      const Index across = cells_ << cell.level;
      for (Index k = 0; k < terrain_.dimension; ++k) {
        cell.at[k] =
            std::min(static_cast<Index>(anchor.place[k] * static_cast<double>(across)), across - 1);
      }
      if (!split_.contains(cell)) return split_around(cell);
    }
  }

  void split(const Cell& cell) {
    if (!split_.insert(cell).second) return;
    if (cell.level > 0) split(cell.parent());
    Cell corner{cell.level + 1, cell.at};
    for (Index& index : corner.at) index *= 2;
    for_each_in_block(corner, 2, [&](const Cell& child) { fresh_.push_back(child); });
  }

  [[nodiscard]] Node node_of(const Cell& cell) const {
    const auto across = static_cast<double>(cells_ << cell.level);
    Node node{Vector(terrain_.dimension),
              terrain_.log_volume - static_cast<double>(terrain_.dimension) * std::log(across)};
    for (Index k = 0; k < terrain_.dimension; ++k)
      node.place[k] = (static_cast<double>(cell.at[k]) + 0.5) / across;
    return node;
  }

  // The fresh cells replace those that were split. A round that is stopped is dropped, unless it
  // is the first.
  bool evaluate_fresh() {
    Nodes nodes;
    nodes.reserve(fresh_.size() + nodes_.size());
    for (const Cell& cell : fresh_) nodes.push_back(node_of(cell));
    terrain_.evaluate_all(nodes);
    if (terrain_.stopped()) {
      std::erase_if(nodes, [](const Node& node) { return !node.evaluated(); });
      if (nodes_.empty()) nodes_ = std::move(nodes);
      return false;
    }
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      if (split_.contains(leaves_[i])) continue;
      fresh_.push_back(leaves_[i]);
      nodes.push_back(std::move(nodes_[i]));
    }
    leaves_ = std::exchange(fresh_, {});
    nodes_ = std::move(nodes);
    return true;
  }

  const Terrain& terrain_;
  Index cells_;
  std::set<Cell> split_;
  std::vector<Cell> fresh_;
  std::vector<Cell> leaves_;
  Nodes nodes_;  // one for each leaf
};

}  // namespace

Placement refined_grid(const Terrain& terrain, Index cells, const NodeEffort& effort) {
  return Grid(terrain, cells).refine(effort);
}

}  // namespace kriga::impl
