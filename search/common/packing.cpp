#include "search/common/packing.h"

#include <zstd.h>

#include <memory>

#include "engine/common/error.h"

namespace kiansom {
namespace {

using Packer = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;
using Unpacker = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

std::string packed(const Packer& packer, std::string_view raw, int level) {
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_compressionLevel, level);
  std::string frame(ZSTD_compressBound(raw.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(packer.get(), frame.data(), frame.size(), raw.data(), raw.size());
  if (ZSTD_isError(size) != 0) throw Failure(verbatim(ZSTD_getErrorName(size)));
  frame.resize(size);
  return frame;
}

}  // namespace

std::string checksummed_frame(std::string_view raw, int level) {
  const Packer packer(ZSTD_createCCtx(), ZSTD_freeCCtx);  // not kept: high levels take much memory
  ZSTD_CCtx_setParameter(packer.get(), ZSTD_c_checksumFlag, 1);
  return packed(packer, raw, level);
}

std::string plain_frame(std::string_view raw, int level) {
  thread_local const Packer packer(ZSTD_createCCtx(), ZSTD_freeCCtx);
  return packed(packer, raw, level);
}

std::size_t frame_length(std::string_view bytes) {
  return ZSTD_findFrameCompressedSize(bytes.data(), bytes.size());  // errors are huge sizes
}

bool unpack_frame(std::string_view frame, std::span<std::byte> into) {
  thread_local const Unpacker unpacker(ZSTD_createDCtx(), ZSTD_freeDCtx);
  return ZSTD_decompressDCtx(unpacker.get(), into.data(), into.size(), frame.data(),
                             frame.size()) == into.size();
}

std::optional<std::string> unpacked_frame(std::string_view frame, std::size_t size) {
  // Asked first, so that a damaged file cannot claim much memory.
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != size) return std::nullopt;
  std::string raw(size, '\0');
  if (!unpack_frame(frame, std::as_writable_bytes(std::span(raw)))) return std::nullopt;
  return raw;
}

}  // namespace kiansom
