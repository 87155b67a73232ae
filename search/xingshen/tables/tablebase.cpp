#include "search/xingshen/tables/tablebase.h"

#include "engine/common/file.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/narration.h"

namespace kiansom::xingshen {

std::filesystem::path default_table_root() { return cache_folder() / "tables"; }

Tablebase::Tablebase(const Rules& rules, std::filesystem::path root)
    : rules_(rules), root_(std::move(root)) {
  std::error_code ignored;
  has_value_map_ = std::filesystem::exists(value_map_path(root_, rules), ignored);
  for (int stones = kSmallestLayer; stones <= kLargestLayer; ++stones) {
    if (std::filesystem::exists(table_path(root_, rules, stones), ignored))
      present_ |= 1U << stones;
  }
}

int Tablebase::complete_up_to() const {
  return kSmallestLayer - 1 + std::countr_one(present_ >> kSmallestLayer);
}

std::optional<Value> Tablebase::value(const Position& position) const {
  if (const std::optional<Value> final = final_value(rules_, position)) return final;
  if (position.phase != Phase::kSlide || !has_layer(count(position.own | position.enemy))) {
    return std::nullopt;
  }
  return required_value(position);
}

Value Tablebase::required_value(const Position& position) const {
  if (const std::optional<Value> final = final_value(rules_, position)) return *final;
  if (position.phase != Phase::kSlide)
    throw TableError(phrase("the tables hold sliding positions only"));
  if (const ValueMap* map = value_map()) {
    if (const std::optional<Value> value = map->value(position.own, position.enemy)) return *value;
  }
  const Layer& layer = required_layer(count(position.own | position.enemy));
  return layer.value(layer.index().entry(position.own, position.enemy));
}

int Tablebase::distance(const Position& position) const {
  if (final_value(rules_, position) || required_value(position) == Value::kDraw) return 0;
  const Layer& layer = required_layer(count(position.own | position.enemy));
  return layer.distance(layer.index().entry(position.own, position.enemy));
}

const ValueMap* Tablebase::value_map() const {
  if (has_value_map_ && !value_map_opened_.load(std::memory_order_acquire)) {
    const std::scoped_lock lock(opening_);
    if (!value_map_) value_map_.emplace(value_map_path(root_, rules_), rules_);
    value_map_opened_.store(true, std::memory_order_release);
  }
  return value_map_ ? &*value_map_ : nullptr;
}

const LayerSummary& Tablebase::summary(int stones) const {
  const std::scoped_lock lock(opening_);
  std::optional<LayerSummary>& summary = summaries_[stones];
  if (!summary) summary = TableFile(table_path(root_, rules_, stones), rules_, stones).summary();
  return *summary;
}

void Tablebase::prefer_huge_pages() const {
  for (int stones = kSmallestLayer; stones <= kLargestLayer; ++stones) {
    if (has_layer(stones)) required_layer(stones).prefer_huge_pages();
  }
}

std::size_t Tablebase::unpacked_bytes() const {
  std::size_t bytes = 0;
  for (const std::atomic<const Layer*>& opened : opened_) {
    if (const Layer* layer = opened) bytes += layer->unpacked_bytes();
  }
  return bytes;
}

void Tablebase::trim_to(std::size_t bytes) {
  if (unpacked_bytes() <= bytes) return;
  for (const std::unique_ptr<Layer>& layer : layers_) {
    if (layer) layer->forget_pages();
  }
}

const Layer& Tablebase::open(int stones) const {
  const std::scoped_lock lock(opening_);
  if (!has_layer(stones)) {
    throw MissingTable(
        clauses({phrase("{folder} has no table of {stones} stones for the {rules} rules",
                        root_.string(), stones, rules_words(rules_)),
                 Message(NextStep::kBuildTables)}));
  }
  if (!layers_[stones]) {
    layers_[stones] = std::make_unique<Layer>(table_path(root_, rules_, stones), rules_, stones);
    opened_[stones].store(layers_[stones].get(), std::memory_order_release);
  }
  return *layers_[stones];
}

}  // namespace kiansom::xingshen
