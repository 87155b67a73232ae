#include "search/xingshen/tables/layer.h"

namespace kiansom::xingshen {

Layer::Layer(const std::filesystem::path& path, const Rules& rules, int stones)
    : file_(path, rules, stones),
      index_(stones, rules.symmetries()),
      page_shift_(page_shift(stones)),
      values_(page_count(index_) * page_bytes()),
      unpacked_(page_count(index_)) {}

Value Layer::value(Entry entry) const {
  if (table_bit(won(HeroIs::kMoving, entry.shape), entry.colouring)) return Value::kWin;
  const bool lost = table_bit(won(HeroIs::kWaiting, entry.shape), index_.opposite(entry.colouring));
  return lost ? Value::kLoss : Value::kDraw;
}

int Layer::distance(Entry entry) const {
  std::vector<Chunk> page(page_chunks(PageKind::kDistances, index_.stones()));
  file_.read_page(PageKind::kDistances, entry.shape >> page_shift_, page.data());
  const std::size_t first_table = std::size_t{entry.shape % (1U << page_shift_)} * kDistanceBits;
  int distance = 0;
  for (int digit = 0; digit < kDistanceBits; ++digit) {
    if (table_bit(&page[(first_table + digit) * index_.chunks()], entry.colouring)) {
      distance |= 1 << digit;
    }
  }
  return distance;
}

std::size_t Layer::unpacked_bytes() const { return unpacked_count_ * page_bytes(); }

void Layer::forget_pages() {
  values_ = LargeMemory(values_.bytes());
  for (std::atomic<bool>& flag : unpacked_) flag = false;
  unpacked_count_ = 0;
}

void Layer::unpack(std::uint32_t page) const {
  const std::scoped_lock lock(unpacking_[page % unpacking_.size()]);
  if (unpacked_[page]) return;
  file_.read_page(PageKind::kValues, page,
                  values_.as<Chunk>() + page * page_bytes() / sizeof(Chunk));
  unpacked_[page].store(true, std::memory_order_release);
  ++unpacked_count_;
}

}  // namespace kiansom::xingshen
