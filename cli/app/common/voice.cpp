#include "cli/app/common/voice.h"

#include <array>
#include <cstring>

#include "engine/common/builtin_data.h"
#include "engine/common/error.h"
#include "engine/common/text.h"

namespace kiansom {
// The compiled catalogues, in the order of their languages; see CMakeLists.txt.
const std::vector<BuiltinFile>& compiled_catalogues();
}  // namespace kiansom

namespace kiansom::cli {
namespace {

using Catalogue = std::map<std::string_view, std::string_view>;

constexpr std::array kLanguageTags = {"en", "zh-Hant", "zh-Hans"};

// gettext's own reader wants files and installed locales. An MO file begins with the number of
// entries and the places of two tables of strings.
Catalogue read_catalogue(std::string_view mo) {
  const auto word = [&](std::size_t at) {
    std::uint32_t value = 0;
    std::memcpy(&value, mo.data() + at, sizeof value);
    return value;
  };
  // Up to the first NUL, which leaves out a key's plural.
  const auto text = [&](std::size_t table, std::size_t entry) {
    return std::string_view(mo.data() + word(word(table) + 8 * entry + 4));
  };
  Catalogue patterns;
  for (std::size_t entry = 0; entry < word(8); ++entry) patterns[text(12, entry)] = text(16, entry);
  patterns.erase("");  // the header
  return patterns;
}

}  // namespace

std::string_view language_tag(Language language) {
  return kLanguageTags.at(static_cast<std::size_t>(language));
}

std::optional<Language> find_language(std::string_view name) {
  const std::vector<std::string> parts = split(folded_text(name), "-_.@ ");
  const auto has = [&](std::string_view part) { return std::ranges::count(parts, part) > 0; };
  if (parts.empty()) return std::nullopt;
  if (parts[0] == "en") return Language::kEnglish;
  if (parts[0] != "zh" && parts[0] != "nan" && parts[0] != "cmn") return std::nullopt;
  const bool traditional = has("hant") || (!has("hans") && (has("tw") || has("hk") || has("mo")));
  return traditional ? Language::kTraditional : Language::kSimplified;
}

Language parse_language(std::string_view name, std::string_view field) {
  if (const std::optional<Language> language = find_language(name)) return *language;
  throw InputError(not_among(field, name, {kLanguageTags.begin(), kLanguageTags.end()}));
}

const Catalogue& catalogue(Language language) {
  static const Catalogue english;
  if (language == Language::kEnglish) return english;
  static const Catalogue traditional = read_catalogue(compiled_catalogues()[0].bytes);
  static const Catalogue simplified = read_catalogue(compiled_catalogues()[1].bytes);
  return language == Language::kTraditional ? traditional : simplified;
}

std::string Voice::operator()(const Message& message) const {
  return message.text([this](const Message& part) -> std::optional<std::string> {
    if (part.next_step() && advise != nullptr) return (*this)(advise(*part.next_step()));
    const Catalogue& patterns = catalogue(language);
    const auto found = patterns.find(part.key());
    if (found == patterns.end()) return std::nullopt;
    return std::string(found->second);
  });
}

std::string Voice::styled(std::string_view text, std::string_view style) const {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", style, text) : std::string(text);
}

Message Voice::styled(const Message& part, std::string_view style) const {
  return {"", styled("{part}", style), {part}};
}

}  // namespace kiansom::cli
