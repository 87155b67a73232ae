// The checksummed files. Each `seal` follows docs/formats.md, and shares no code with the writers.
#include <sys/mman.h>
#include <unistd.h>
#include <xxhash.h>
#include <zstd.h>

#include <cmath>
#include <cstring>

#include "engine/common/error.h"
#include "engine/shuanglu/rules_file.h"
#include "search/shuanglu/network_evaluator.h"
#include "search/shuanglu/training.h"
#include "search/solver/book_builder.h"
#include "search/tablebase/layer.h"
#include "tests/fuzz/target.h"

namespace kiansom::fuzz {
namespace binary {
namespace {

constexpr std::size_t kHeaderBytes = 24;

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
      throw InputError("{}", error.what());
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

// A seed is what the book's frame holds.
std::vector<std::string> book_seeds() {
  const std::string frame = sample("proofs.format-1.book").substr(kHeaderBytes);
  std::string raw(ZSTD_getFrameContentSize(frame.data(), frame.size()), '\0');
  ZSTD_decompress(raw.data(), raw.size(), frame.data(), frame.size());
  return {raw};
}

std::string sealed_book(const std::string& raw) {
  std::string frame(ZSTD_compressBound(raw.size()), '\0');
  frame.resize(ZSTD_compress(frame.data(), frame.size(), raw.data(), raw.size(), 1));
  return raw.substr(0, kHeaderBytes) + frame;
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

void evaluate_with(const shuanglu::Weights& weights) {
  const shuanglu::NetworkEvaluator evaluator(ping(), weights.network);
  require(std::isfinite(evaluator.evaluate(ping().start()).equity), "an estimate is a number");
}

std::vector<std::string> checkpoint_seeds() {
  return {encode_checkpoint(begin_training(ping(), {.games = 16}))};
}

}  // namespace
}  // namespace binary

std::vector<Target> binary_targets() {
  using namespace binary;
  return {
      {"table", [] { return std::vector{sample("stones-06.format-1.table")}; },
       refusing_damage(run_table), sealed_table},
      {"book", book_seeds, refusing_damage(run_book), sealed_book},
      {"shuanglu-weights", [] { return std::vector{sample("shuanglu-ping.format-1.weights")}; },
       [](const std::string& input) { evaluate_with(shuanglu::decode_weights(input, "weights")); },
       with_last_word_sealed},
      {"shuanglu-checkpoint", checkpoint_seeds,
       [](const std::string& input) {
         evaluate_with(trained_weights(shuanglu::read_checkpoint(as_file(input))));
       },
       with_last_word_sealed}};
}

}  // namespace kiansom::fuzz
