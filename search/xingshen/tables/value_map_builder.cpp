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
using Blocks = std::vector<std::array<std::uint64_t, 2>>;

// Sealed lines on their way to the file. With no file it only counts them.
class LineWriter {
 public:
  explicit LineWriter(AtomicFile* file = nullptr) : file_(file) {}

  [[nodiscard]] LineNumber lines() const { return lines_; }

  void add_word(std::uint32_t word) {
    line_.words[filled_] = word;
    if (++filled_ == SealedLine::kWords) end_line();
  }
  void add_directory(const Blocks& blocks) {
    std::uint32_t marks = 0;
    for (const auto& masks : blocks) {
      for (int half = 0; half < 4; ++half)
        line_.words[4 * filled_ + half] =
            static_cast<std::uint32_t>(masks[half / 2] >> half % 2 * 32);
      line_.words[12 + filled_] = marks;
      marks += std::popcount(masks[0]) + std::popcount(masks[1]);
      if (++filled_ == kBlocksPerLine) end_line();
    }
    end_part();
  }
  void end_part() {
    if (filled_ > 0) end_line();
  }
  void flush() { file_->write(std::exchange(bytes_, {})); }

 private:
  void end_line() {
    // Writes of whole huge pages let the system map the file in huge pages too.
    constexpr std::size_t kBytesAtOnce = 8 << 20;
    if (file_ != nullptr) {
      line_.seal(lines_);
      bytes_ += bytes_of(line_);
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
  LineNumber lines_ = 0;
};

Blocks shape_directory(const LayerIndex& index) {
  Blocks blocks(index.points(index.shapes() - 1) / 2 / (2 * kBlockMarks) + 1);
  for (ShapeId shape = 0; shape < index.shapes(); ++shape) {
    const std::uint32_t mark = index.points(shape) / 2;
    blocks[mark / (2 * kBlockMarks)][mark / kBlockMarks % 2] |= 1ULL << mark % kBlockMarks;
  }
  return blocks;
}

// Writes the directory, and then the groups that differ from the slice's usual value.
Contents::Slice write_slice(const SliceValues& values, LineWriter& out) {
  const auto& [movers, others, summary, stride, all_wins, all_draws] = values;
  Contents::Slice slice{.kept = Contents::Kept::kUniform,
                        .usually_won = 2 * summary.wins > slice_size(movers, others) ? 1U : 0U};
  if (std::max(summary.wins, summary.losses) == slice_size(movers, others)) return slice;

  const std::uint32_t usual = -slice.usually_won;
  const std::uint32_t usual_at_end =
      usual >> (stride * value_map::kGroupSize - binomial(movers + others, movers));
  Blocks blocks(value_map::lines_for(all_wins.size(), kBlockMarks));
  for (std::size_t group = 0, left_in_shape = stride; group < all_wins.size(); ++group) {
    const bool at_end = --left_in_shape == 0;
    if (at_end) left_in_shape = stride;
    auto& [wins, draws] = blocks[group / kBlockMarks];
    wins |= std::uint64_t{all_wins[group] != (at_end ? usual_at_end : usual)} << group % 64;
    draws |= std::uint64_t{all_draws[group] != 0} << group % 64;
  }

  slice.kept = Contents::Kept::kInLines;
  slice.directory = out.lines();
  out.add_directory(blocks);
  slice.groups = out.lines();
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (int plane = 0; plane < 2; ++plane) {
      const std::uint32_t* words = &(plane == 0 ? all_wins : all_draws)[block * kBlockMarks];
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
  // Adds each layer's shapes to `out`, and then shows its slices to `visit`.
  bool read_tables(Message (*task)(int stones), LineWriter& out,
                   const std::function<void(const LayerIndex&, const SliceValues&)>& visit) {
    std::vector<int> layers(job_.max_stones - kSmallestLayer + 1);
    std::iota(layers.begin(), layers.end(), kSmallestLayer);
    const auto read_layer = [&](int stones, const BetweenBatches& between) {
      const TableFile table(table_path(job_.root, rules_, stones), rules_, stones);
      const LayerIndex index(stones, rules_.symmetries());
      const LineNumber first = out.lines();
      out.add_directory(shape_directory(index));
      shape_lines_[stones] = out.lines() - first;
      for (const SliceValues& values : values_by_slice(table, index, between)) {
        visit(index, values);
        between(1);
      }
    };
    return for_each_layer(job_, rules_.symmetries(), task, layers, read_layer).complete;
  }

  bool measure(MarginFinder& margins) {
    const auto task = [](int stones) {
      return phrase("measuring the values of {stones} stones", stones);
    };
    LineWriter shapes;
    return read_tables(task, shapes, [&](const LayerIndex& index, const SliceValues& values) {
      LineWriter counter;
      contents_.slices[values.movers][values.others] = write_slice(values, counter);
      slice_lines_[values.movers][values.others] = counter.lines();
      margins.add(index, values);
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

  bool write(LineWriter& out) {
    for (const std::uint32_t word :
         std::bit_cast<std::array<std::uint32_t, value_map::kContentsWords>>(contents_)) {
      out.add_word(word);
    }
    out.end_part();
    const auto task = [](int stones) {
      return phrase("mapping the values of {stones} stones", stones);
    };
    return read_tables(task, out, [&](const LayerIndex&, const SliceValues& values) {
      if (slice_lines_[values.movers][values.others] > 0) write_slice(values, out);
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
