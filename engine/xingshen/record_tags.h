// What the tags of one game say: its rules, its start and its players, in our terms or Sanmill's.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/xingshen/record.h"

namespace kiansom::xingshen::detail {

// All of these throw InputError, as for the tags of another game.
class RecordTags {
 public:
  // `unless_named` may be null.
  explicit RecordTags(const Rules* unless_named) : unless_named_(unless_named) {}

  void add(const std::string& name, const std::string& value);

  // With no moves yet.
  [[nodiscard]] Record record() const;
  // From the Result tag and `closing`, the result after the moves, which must agree.
  [[nodiscard]] Outcome outcome(const std::optional<std::string>& closing) const;
  [[nodiscard]] std::string termination() const { return value("termination"); }

 private:
  [[nodiscard]] bool has(const std::string& key) const { return values_.contains(key); }
  // Empty for a tag that is absent or unknown ("?").
  [[nodiscard]] std::string value(const std::string& key) const;
  // The same, for a tag that only other programs give a meaning.
  [[nodiscard]] std::string foreign_value(const std::string& key) const;
  [[nodiscard]] bool is_sanmills() const;

  void refuse_other_games() const;
  [[nodiscard]] std::optional<Rules> own_rules() const;
  [[nodiscard]] std::optional<Rules> variant_rules(const std::optional<Rules>& own) const;
  [[nodiscard]] Rules rules() const;
  [[nodiscard]] Game start(const Rules& rules) const;

  const Rules* unless_named_;
  std::map<std::string, std::string> values_;  // of every tag, by its name in lower case
  std::vector<Tag> kept_;
  std::string house_rules_;
};

}  // namespace kiansom::xingshen::detail
