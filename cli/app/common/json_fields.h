#pragma once

#include <string_view>

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"

namespace kiansom::cli {

inline constexpr std::size_t kMaxRequestBytes = std::size_t{256} << 10;

// A JSON object, within limits. No text at all is an empty one.
Json parse_request(std::string_view text);

// The fields of such an object. A null counts as absent.
class JsonFields final : public Fields {
 public:
  // Refuses any field that is not `allowed`.
  JsonFields(Json object, const std::vector<std::string>& allowed);

  [[nodiscard]] bool has(const std::string& name) const override;
  [[nodiscard]] std::string label(const std::string& name) const override { return name; }
  [[nodiscard]] bool flag(const std::string& name) const override;
  [[nodiscard]] std::optional<std::string> text(const std::string& name) const override;
  [[nodiscard]] std::vector<std::string> texts(const std::string& name) const override;
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> named_texts(
      const std::string& name) const override;
  [[nodiscard]] std::optional<Document> document(const std::string& name,
                                                 std::size_t max_bytes) const override;
  [[nodiscard]] std::optional<Document> file_named(const std::string& /*value*/,
                                                   bool /*is_builtin*/) const override {
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string numeral(const std::string& name) const override;

  Json object_;
};

}  // namespace kiansom::cli
