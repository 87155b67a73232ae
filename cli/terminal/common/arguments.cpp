#include "cli/terminal/common/arguments.h"

#include <algorithm>
#include <boost/program_options.hpp>
#include <random>

#include "cli/terminal/common/terminal.h"
#include "engine/common/error.h"
#include "engine/common/file.h"
#include "engine/common/text.h"

namespace kiansom::cli {
namespace {

namespace po = boost::program_options;

// An option's name may be in any case or width. Values are kept: they may be paths.
std::string with_plain_option_name(const std::string& word) {
  const std::size_t equals = std::min(word.find('='), word.size());
  const std::string name = folded_text(word.substr(0, equals));
  return name.starts_with("--") ? name + word.substr(equals) : word;
}

std::vector<po::option> parse_words(std::span<const std::string> words,
                                    const std::vector<Option>& options) {
  std::vector<std::string> plain_words;
  for (const std::string& word : words) plain_words.push_back(with_plain_option_name(word));
  po::options_description description;
  std::vector<std::string> names;
  for (const Option& option : options) {
    auto* value = po::value<std::string>();
    description.add_options()(option.name.c_str(),
                              option.value.empty() ? value->zero_tokens() : value);
    names.push_back("--" + option.name);
  }
  try {
    // No guessing of abbreviations: a new option must not change what an old script means.
    return po::command_line_parser(plain_words)
        .options(description)
        .style(po::command_line_style::unix_style ^ po::command_line_style::allow_guessing)
        .run()
        .options;
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name();
    throw InputError(
        with_suggestion(phrase("unknown option {option}", excerpt(name)), name, names));
  } catch (const po::invalid_syntax& error) {
    const std::string name = error.get_option_name();
    if (error.kind() == error.extra_parameter) throw bad_input("{option} takes no value", name);
    throw bad_input("{option} needs a value", name);
  } catch (const po::error&) {
    throw bad_input("the options cannot be read; see --help");
  }
}

// A flag is true, a value is text, and what may be repeated is a list of texts.
Json named_values(std::span<const std::string> words, const std::vector<Option>& options,
                  const std::vector<std::string>& operands) {
  const auto bare_name = [](const std::string& operand) { return split(operand, "[].").front(); };
  Json values = Json::object();
  auto operand = operands.begin();
  for (const po::option& parsed : parse_words(words, options)) {
    const std::string value = parsed.value.empty() ? "" : parsed.value.front();
    if (parsed.position_key < 0) {
      const Option& option = *std::ranges::find(options, parsed.string_key, &Option::name);
      Json& given = values[option.name];
      if (option.repeatable) {
        given.push_back(value);
      } else if (given.is_null()) {
        given = option.value.empty() ? Json(true) : Json(value);
      } else {
        throw bad_input("{option} is given twice", "--" + option.name);
      }
    } else if (operand == operands.end()) {
      throw bad_input("unexpected word {word}; a value with spaces needs quotes", excerpt(value));
    } else if (operand->find("...") != std::string::npos) {
      values[bare_name(*operand)].push_back(value);
    } else {
      values[bare_name(*operand++)] = value;
    }
  }
  if (operand != operands.end() && !operand->starts_with('[') &&
      !values.contains(bare_name(*operand))) {
    throw bad_input("{operand} is missing; see --help", bare_name(*operand));
  }
  return values;
}

}  // namespace

Option json_option() { return {"json", "", say("print JSON for programs")}; }
Option threads_option() { return {"threads", "N", say("threads to use (default: all cores)")}; }
Option seed_option() { return {"seed", "N", say("seed of the random numbers (default: 1)")}; }
Option precision_option() {
  return {"precision", "P",
          say("simulate until each win is known to ±P, such as 0.001 or 0.1% (95% interval)")};
}

Arguments::Arguments(std::span<const std::string> words, const std::vector<Option>& options,
                     const std::vector<std::string>& operands)
    : Fields(named_values(words, options, operands)) {}

std::optional<Document> Arguments::document(const std::string& name, std::size_t max_bytes) const {
  if (!has(name)) return std::nullopt;
  return Document{*text(name), read_text_file(*text(name), max_bytes)};
}

std::optional<Document> Arguments::file_named(const std::string& value, bool is_builtin) const {
  std::error_code ignored;
  const bool is_path = value == "-" || value.find('/') != std::string::npos ||
                       folded_text(value).ends_with(".toml") ||
                       (!is_builtin && std::filesystem::is_regular_file(value, ignored));
  if (!is_path) return std::nullopt;
  return Document{value, read_text_file(value)};
}

std::uint64_t Arguments::seed_for_a_person() const {
  return has("seed") ? seed() : std::random_device()();
}

Control Arguments::control() const {
  return {.threads = integer("threads", 1, kMaxThreads).value_or(hardware_threads()),
          .stop = &catch_interrupt(),
          .on_progress = progress_printer()};
}

}  // namespace kiansom::cli
