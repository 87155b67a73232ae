#include "search/xingshen/tables/value_map_builder.h"

#include <numeric>

#include "engine/common/file.h"
#include "search/common/folder_lock.h"
#include "search/common/packing.h"
#include "search/xingshen/tables/margins.h"
#include "search/xingshen/tables/value_map.h"

namespace kiansom::xingshen {
namespace {

using value_map::Contents;
using value_map::kBlockMarks;
using value_map::kBlocksPerLine;
using value_map::LineNumber;
using value_map::SealedLine;

// Sealed lines on their way to the file. With no file it only counts them.
class LineWriter {
 public:
  explicit LineWriter(AtomicFile* file = nullptr) : file_(file) {}

  [[nodiscard]] LineNumber lines() const { return lines_; }

  void add_word(std::uint32_t word) {
    line_.words[filled_] = word;
    if (++filled_ == SealedLine::kWords) end_line();
  }
  void add_block(std::array<std::uint64_t, 2> masks) {
    for (int half = 0; half < 4; ++half)
      line_.words[4 * filled_ + half] =
          static_cast<std::uint32_t>(masks[half / 2] >> half % 2 * 32);
    line_.words[12 + filled_] = marks_;
    marks_ += std::popcount(masks[0]) + std::popcount(masks[1]);
    if (++filled_ == kBlocksPerLine) end_line();
  }
  void end_part() {
    if (filled_ > 0) end_line();
    marks_ = 0;
  }
  void flush() { file_->write(std::exchange(bytes_, {})); }

 private:
  void end_line() {
    // Writes of whole huge pages let the system map the file in huge pages too.
    constexpr std::size_t kBytesAtOnce = 8 << 20;
    if (file_ != nullptr) {
      line_.seal(lines_);
      bytes_.append(reinterpret_cast<const char*>(&line_), sizeof line_);
      if (bytes_.size() == kBytesAtOnce) flush();
    }
    line_ = {};
    filled_ = 0;
    ++lines_;
  }

  AtomicFile* file_;
  std::string bytes_;
  SealedLine line_;
  std::uint32_t filled_ = 0;
  std::uint32_t marks_ = 0;
  LineNumber lines_ = 0;
};

void write_shapes(const LayerIndex& index, LineWriter& out) {
  std::vector<std::array<std::uint64_t, 2>> blocks(
      index.points(index.shapes() - 1) / 2 / (2 * kBlockMarks) + 1);
  for (ShapeId shape = 0; shape < index.shapes(); ++shape) {
    const std::uint32_t mark = index.points(shape) / 2;
    blocks[mark / (2 * kBlockMarks)][mark / kBlockMarks % 2] |= 1ULL << mark % kBlockMarks;
  }
  for (const auto& block : blocks) out.add_block(block);
  out.end_part();
}

// Writes the directory, and then the groups that differ from the slice's usual value.
Contents::Slice write_slice(int movers, int others, const SliceValues& values,
                            const SliceSummary& summary, LineWriter& out) {
  Contents::Slice slice{.kept = Contents::Kept::kUniform,
                        .usually_won = 2 * summary.wins > slice_size(movers, others) ? 1U : 0U};
  if (std::max(summary.wins, summary.losses) == slice_size(movers, others)) return slice;

  const std::size_t stride = value_map::groups_per_shape(movers, others);
  const std::uint32_t usual = -slice.usually_won;
  const std::uint32_t usual_at_end =
      usual >> (stride * value_map::kGroupSize - binomial(movers + others, movers));
  std::vector<std::array<std::uint64_t, 2>> blocks(
      value_map::lines_for(values.wins.size(), kBlockMarks));
  for (std::size_t group = 0, left_in_shape = stride; group < values.wins.size(); ++group) {
    const bool at_end = --left_in_shape == 0;
    if (at_end) left_in_shape = stride;
    auto& [wins, draws] = blocks[group / kBlockMarks];
    wins |= std::uint64_t{values.wins[group] != (at_end ? usual_at_end : usual)} << group % 64;
    draws |= std::uint64_t{values.draws[group] != 0} << group % 64;
  }

  slice.kept = Contents::Kept::kInLines;
  slice.directory = out.lines();
  for (const auto& block : blocks) out.add_block(block);
  out.end_part();
  slice.groups = out.lines();
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (int plane = 0; plane < 2; ++plane) {
      const std::uint32_t* words = &(plane == 0 ? values.wins : values.draws)[block * kBlockMarks];
      for (std::uint64_t rest = blocks[block][plane]; rest != 0; rest &= rest - 1)
        out.add_word(words[std::countr_zero(rest)]);
    }
  }
  out.end_part();
  return slice;
}

// Reads the tables twice: to measure the slices and find the margins, and to write those that fit.
class MapBuilder {
 public:
  MapBuilder(const Rules& rules, const TableJob& job) : rules_(rules), job_(job) {
    job_.on_layer = nullptr;
    contents_.rules = rules.sliding_signature();
    contents_.max_stones = job.max_stones;
  }

  bool build(const std::filesystem::path& path, std::uint64_t most_bytes) {
    AtomicFile file(path);
    MarginFinder margins(rules_.symmetries());
    if (!measure(margins)) return false;
    choose_slices(most_bytes / sizeof(SealedLine));
    place_parts();
    LineWriter out(&file);
    if (!write(out)) return false;
    out.flush();
    const std::vector<std::uint32_t> words = std::move(margins).finish();
    file.write(bytes_of(words.front(), words.size()));
    file.commit();
    return true;
  }

 private:
  template <typename OnLayer, typename OnSlice>
  bool read_tables(Message (*task)(int stones), OnLayer on_layer, OnSlice on_slice) const {
    std::vector<int> layers(job_.max_stones - kSmallestLayer + 1);
    std::iota(layers.begin(), layers.end(), kSmallestLayer);
    const auto read_layer = [&](int stones, const BetweenBatches& between) {
      const TableFile table(table_path(job_.root, rules_, stones), rules_, stones);
      const LayerIndex index(stones, rules_.symmetries());
      on_layer(index);
      const auto slices = values_by_slice(table, index, between);
      for (int movers = 0; movers <= kStonesPerSide; ++movers) {
        if (!is_playable(movers, stones - movers)) continue;
        on_slice(index, movers, slices[movers], table.summary()[movers]);
        between(1);
      }
    };
    return for_each_layer(job_, rules_.symmetries(), task, layers, read_layer).complete;
  }

  bool measure(MarginFinder& margins) {
    return read_tables(
        [](int stones) { return phrase("measuring the values of {stones} stones", stones); },
        [&](const LayerIndex& index) {
          LineWriter counter;
          write_shapes(index, counter);
          shape_lines_[index.stones()] = counter.lines();
        },
        [&](const LayerIndex& index, int movers, const SliceValues& values,
            const SliceSummary& summary) {
          const int others = index.stones() - movers;
          LineWriter counter;
          contents_.slices[movers][others] = write_slice(movers, others, values, summary, counter);
          slice_lines_[movers][others] = counter.lines();
          margins.add(index, movers, values, summary);
        });
  }

  void choose_slices(std::uint64_t most_lines) {
    std::uint64_t lines = std::accumulate(shape_lines_.begin(), shape_lines_.end(),
                                          value_map::kContentsLines + value_map::kMarginLines);
    const auto offer_room = [&](int movers, int others) {
      if (lines + slice_lines_[movers][others] <= most_lines) {
        lines += slice_lines_[movers][others];
      } else {
        contents_.slices[movers][others] = {};
        slice_lines_[movers][others] = 0;
      }
    };
    for (int more = kStonesPerSide; more >= kFewestStones; --more) {
      for (int fewer = kFewestStones; fewer <= more; ++fewer) {
        offer_room(more, fewer);
        if (fewer < more) offer_room(fewer, more);
      }
    }
  }

  // In the order in which write() comes to them.
  void place_parts() {
    LineNumber next = value_map::kContentsLines;
    for (int stones = kSmallestLayer; stones <= job_.max_stones; ++stones) {
      contents_.shapes[stones] = std::exchange(next, next + shape_lines_[stones]);
      for (int movers = 0; movers <= kStonesPerSide; ++movers) {
        if (!is_playable(movers, stones - movers)) continue;
        Contents::Slice& slice = contents_.slices[movers][stones - movers];
        slice.directory += next;
        slice.groups += next;
        next += slice_lines_[movers][stones - movers];
      }
    }
    contents_.margins = next;
    contents_.lines = next + value_map::kMarginLines;
  }

  bool write(LineWriter& out) const {
    for (const std::uint32_t word :
         std::bit_cast<std::array<std::uint32_t, value_map::kContentsWords>>(contents_)) {
      out.add_word(word);
    }
    out.end_part();
    return read_tables(
        [](int stones) { return phrase("mapping the values of {stones} stones", stones); },
        [&](const LayerIndex& index) { write_shapes(index, out); },
        [&](const LayerIndex& index, int movers, const SliceValues& values,
            const SliceSummary& summary) {
          const int others = index.stones() - movers;
          if (slice_lines_[movers][others] > 0) write_slice(movers, others, values, summary, out);
        });
  }

  const Rules& rules_;
  TableJob job_;
  Contents contents_;
  std::array<LineNumber, kPoints> shape_lines_{};
  std::array<std::array<LineNumber, kStonesPerSide + 1>, kStonesPerSide + 1> slice_lines_{};
};

bool is_whole(const std::filesystem::path& path, const Rules& rules, int stones) {
  try {
    const ValueMap map(path, rules);
    map.check_all();
    return map.max_stones() >= stones;
  } catch (const TableError&) {
    return false;
  }
}

}  // namespace

bool build_value_map(const Rules& rules, const TableJob& job, std::uint64_t most_bytes) {
  const FolderLock lock(table_folder(job.root, rules), job.control);
  if (!lock.held()) return false;
  const std::filesystem::path path = value_map_path(job.root, rules);
  remove_drafts(path.parent_path(), path.filename().string());
  return is_whole(path, rules, job.max_stones) || MapBuilder(rules, job).build(path, most_bytes);
}

}  // namespace kiansom::xingshen
