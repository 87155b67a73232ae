#include "cli/serve/content_coding.h"

#define ZLIB_CONST
#include <brotli/decode.h>
#include <zlib.h>

#include <vector>

#include "engine/common/error.h"

namespace kiansom::cli {

std::string unpacked(const std::string& body, std::string_view coding, std::size_t most_bytes) {
  if (body.empty() || (coding != "gzip" && coding != "deflate" && coding != "br")) return body;
  const std::vector<std::uint8_t> packed(body.begin(), body.end());
  std::vector<std::uint8_t> bytes(most_bytes);
  std::size_t size = most_bytes;
  bool is_whole = false;
  if (coding == "br") {
    is_whole = BrotliDecoderDecompress(packed.size(), packed.data(), &size, bytes.data()) ==
               BROTLI_DECODER_RESULT_SUCCESS;
  } else {
    constexpr int kEitherHeader = 32;
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = bytes.data(),
                    .avail_out = static_cast<uInt>(size)};
    is_whole = inflateInit2(&stream, kEitherHeader + MAX_WBITS) == Z_OK &&
               inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  }
  if (!is_whole && size < most_bytes) throw bad_input("the request's body could not be read");
  bytes.resize(size);
  return std::string(bytes.begin(), bytes.end());
}

}  // namespace kiansom::cli
