// The checksummed files. Each `seal` follows docs/formats.md, and shares no code with the writers.
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include <cmath>
#include <cstring>
#include <numeric>

#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/deep_evaluator.h"
#include "search/shuanglu/training.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/eval/network.h"
#include "search/xingshen/eval/weights_file.h"
#include "search/xingshen/proof/book_builder.h"
#include "search/xingshen/tables/layer.h"
#include "search/xingshen/tables/value_map_builder.h"
#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace binary {
namespace {

constexpr std::size_t kHeaderBytes = 24;  // of a table or a book
constexpr std::size_t kWeightsHeaderBytes = 20;

// A path at which the bytes can be read, until the next call.
std::string as_file(const std::string& bytes) {
  static const int descriptor = memfd_create("input", 0);
  require(ftruncate(descriptor, static_cast<off_t>(bytes.size())) == 0 &&
              pwrite(descriptor, bytes.data(), bytes.size(), 0) == std::ssize(bytes),
          "the input can be written");
  return "/proc/self/fd/" + std::to_string(descriptor);
}

// The tables' own way to refuse a file.
std::function<void(const std::string&)> refusing_damage(void (*run)(const std::string&)) {
  return [run](const std::string& input) {
    try {
      run(input);
    } catch (const xingshen::TableError& error) {
      throw InputError(message_of(error));
    }
  };
}

std::string sealed_table(std::string bytes) {
  using Record = xingshen::TableFile::PageRecord;
  const auto seal_record = [&](std::size_t at) {
    Record record{};
    std::memcpy(&record, &bytes[at], sizeof record);
    if (record.offset > bytes.size() || record.bytes > bytes.size() - record.offset)
      return Record{};
    record.checksum = XXH3_64bits(bytes.data() + record.offset, record.bytes);
    std::memcpy(&bytes[at], &record, sizeof record);
    return record;
  };
  if (bytes.size() < sizeof(Record)) return bytes;
  const std::size_t trailer = bytes.size() - sizeof(Record);
  const Record directory = seal_record(trailer);
  for (std::size_t at = directory.offset + kHeaderBytes + sizeof(xingshen::LayerSummary);
       at + sizeof(Record) <= directory.offset + directory.bytes; at += sizeof(Record)) {
    seal_record(at);
  }
  seal_record(trailer);
  return bytes;
}

// A seed is the sealed lines; the margins, which would dwarf them, are left as a hole in the file.
constexpr std::size_t kMarginBytes = 4 << 24;

std::vector<std::string> value_map_seeds() {
  const xingshen::Rules rules;
  const xingshen::TableJob job{
      .root = std::filesystem::temp_directory_path() / fmt::format("kiansom-fuzz-{}", getpid()),
      .max_stones = 6};
  std::filesystem::create_directories(table_folder(job.root, rules));
  write_file(table_path(job.root, rules, 6), sample("stones-06.format-1.table"));
  build_value_map(rules, job);
  const std::string file = read_file(value_map_path(job.root, rules), 2 * kMarginBytes);
  std::filesystem::remove_all(job.root);
  return {file.substr(0, file.size() - kMarginBytes)};
}

std::string sealed_value_map(std::string bytes) {
  for (std::uint32_t line = 0; line < bytes.size() / 64; ++line) {
    std::array<std::uint32_t, 16> words{};
    std::memcpy(words.data(), &bytes[64 * line], 60);
    const std::uint32_t seal =
        std::reduce(words.begin(), words.end(), (2 * line + 1) * 0x9E3779B1U, std::bit_xor());
    std::memcpy(&bytes[64 * line + 60], &seal, sizeof seal);
  }
  return bytes;
}

void run_value_map(const std::string& input) {
  const std::string path = as_file(input);
  std::filesystem::resize_file(path, input.size() + kMarginBytes);
  const xingshen::ValueMap map(path, xingshen::Rules());
  for (int shift = 0; shift < 16; ++shift)
    (void)map.value(0b100101U << shift, 0b11001000U << shift);
}

void run_table(const std::string& input) {
  constexpr int kStones = 6;
  static const xingshen::Rules rules;
  static const xingshen::LayerIndex index(kStones, rules.symmetries());
  const xingshen::TableFile file(as_file(input), rules, kStones);
  file.check_all_pages();
  for (const auto kind : {xingshen::PageKind::kValues, xingshen::PageKind::kDistances}) {
    std::vector<xingshen::Chunk> page(page_chunks(kind, kStones));
    for (std::uint32_t number = 0; number < page_count(index); ++number) {
      file.read_page(kind, number, page.data());
    }
  }
}

// A book and 行參 weights are a header and a zstd frame. A seed holds what is in the frame instead.
std::string unpacked_sample(const std::string& name, std::size_t header_bytes) {
  const std::string file = sample(name);
  const std::string frame = file.substr(header_bytes);
  std::string raw(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
  ZSTD_decompress(raw.data(), raw.size(), frame.data(), frame.size());
  return file.substr(0, header_bytes) + raw;
}

std::string with_frame_packed(const std::string& seed, std::size_t header_bytes) {
  constexpr int kFastLevel = -5;
  const std::string raw = seed.substr(std::min(header_bytes, seed.size()));
  std::string frame(ZSTD_compressBound(raw.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), raw.data(), raw.size(), kFastLevel));
  return seed.substr(0, header_bytes) + frame;
}

// The frame repeats the header, so a seed has it once.
std::vector<std::string> book_seeds() {
  return {unpacked_sample("proofs.format-1.book", kHeaderBytes).substr(kHeaderBytes)};
}

std::string sealed_book(const std::string& raw) {
  return with_frame_packed(raw.substr(0, kHeaderBytes) + raw, kHeaderBytes);
}

// Format 2. A seed is the header, the first key and the columns of a book of one page.
std::vector<std::string> paged_book_seeds() {
  std::string seed = book_seeds().front();
  seed[12] = 2;
  return {seed.insert(kHeaderBytes, 8, '\0')};
}

std::string sealed_paged_book(const std::string& seed) {
  const std::size_t index_bytes = std::min(kHeaderBytes + 8, seed.size());
  const std::string page = with_frame_packed(seed.substr(index_bytes), 0);
  const std::uint64_t length = page.size();
  return sealed_book(seed.substr(0, index_bytes)
                         .append(reinterpret_cast<const char*>(&length), sizeof length)) +
         page;
}

void run_weights(const std::string& input) {
  const auto network =
      std::make_shared<xingshen::Network>(xingshen::parse_weights(input, "weights"));
  const xingshen::Analysis analysis =
      xingshen::Analyser({.hash_bytes = 1 << 20, .use_book = false, .network = network})
          .analyse(xingshen::Game(xingshen::Rules()), {.limits = {.depth = 1}});
  require(!analysis.proven, "an estimate is never a proof");
}

void run_book(const std::string& input) {
  static const xingshen::Rules rules;
  const xingshen::Book book = xingshen::Book::parse(rules, input, "book");
  (void)check_against_children(rules, select_book(rules, book, 100));
}

std::string with_last_word_sealed(std::string bytes) {
  if (bytes.size() < sizeof(std::uint64_t)) return bytes;
  const std::size_t end = bytes.size() - sizeof(std::uint64_t);
  const std::uint64_t checksum = XXH64(bytes.data(), end, 0);
  std::memcpy(&bytes[end], &checksum, sizeof checksum);
  return bytes;
}

const shuanglu::Rules& ping() { return shuanglu::builtin_games().front(); }

void evaluate_with(const shuanglu::Networks& networks) {
  const shuanglu::DeepEvaluator both(ping(), networks.quick.network, networks.deep);
  const shuanglu::Evaluator& quick = *both.screen().evaluator;
  require(std::isfinite(quick.evaluate(ping().start()).equity) &&
              (!networks.deep || std::isfinite(both.evaluate(ping().start()).equity)),
          "an estimate is a number");
}

std::vector<std::string> checkpoint_seeds() {
  return {encode_checkpoint(begin_training(ping(), {.games = 16})),
          encode_training_run(begin_deep_training(ping(), {.games = 16}, {}))};
}

}  // namespace
}  // namespace binary

std::vector<Target> binary_targets() {
  using namespace binary;
  return {
      {"table", [] { return std::vector{sample("stones-06.format-1.table")}; },
       refusing_damage(run_table), sealed_table},
      {"value-map", value_map_seeds, refusing_damage(run_value_map), sealed_value_map},
      {"book", book_seeds, refusing_damage(run_book), sealed_book},
      {"paged-book", paged_book_seeds, refusing_damage(run_book), sealed_paged_book},
      {"weights",
       [] {
         return std::vector{unpacked_sample("xingshen.format-1.weights", kWeightsHeaderBytes),
                            unpacked_sample("xingshen.format-2.weights", kWeightsHeaderBytes)};
       },
       run_weights,
       [](const std::string& seed) { return with_frame_packed(seed, kWeightsHeaderBytes); }},
      {"shuanglu-weights",
       [] {
         return std::vector{sample("shuanglu-ping.format-1.weights"),
                            sample("shuanglu-ping.format-2.weights")};
       },
       [](const std::string& input) { evaluate_with(shuanglu::decode_networks(input, "weights")); },
       with_last_word_sealed},
      {"shuanglu-checkpoint", checkpoint_seeds,
       [](const std::string& input) {
         evaluate_with(trained_networks(shuanglu::read_training_run(as_file(input))));
       },
       with_last_word_sealed}};
}

}  // namespace kiansom::fuzz
