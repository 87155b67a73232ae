// Cuts the text of records into tokens, by the syntax of PGN.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiansom::xingshen::detail {

struct RecordToken {
  enum class Kind : std::uint8_t {
    kTag,      // `label` is its name
    kComment,  // a variation is one
    kNumber,   // `label` is the dots or the parenthesis after it
    kMark,     // "!?" or "$14"
    kResult,
    kMove  // or a part of one, or any other word
  };

  Kind kind;
  std::string text;
  std::string label;
  int line = 0;
  int game = 0;  // from 1
};

// Punctuation may be full-width, but what stands in a comment or a tag's value is kept as it is.
class RecordScanner {
 public:
  explicit RecordScanner(std::string_view text) : rest_(text) {}

  // Throws InputError, naming the line.
  std::optional<RecordToken> next();

 private:
  [[nodiscard]] std::string_view character() const;
  // The first byte of the next character's ASCII twin; a space for one that is invisible.
  [[nodiscard]] char peek() const;
  [[nodiscard]] bool at_any(std::string_view bytes) const;
  [[nodiscard]] bool at_chinese_separator() const;
  [[nodiscard]] bool at_escape(char closer) const;
  std::string_view take();
  std::string while_any(std::string_view bytes);
  std::string until_any(std::string_view bytes);

  void skip_gaps();
  RecordToken token();
  RecordToken word();
  RecordToken tag();
  std::string enclosed(char closer);
  std::string variation();
  bool skip_variation();
  void count_games(const RecordToken& token);

  std::string_view rest_;
  int line_ = 1;
  bool line_is_blank_ = true;  // so far
  bool variations_have_comments_ = true;

  // Of the game that is being read.
  int game_ = 1;
  bool has_moves_ = false;
  bool has_result_ = false;
  bool has_format_ = false;
};

}  // namespace kiansom::xingshen::detail
