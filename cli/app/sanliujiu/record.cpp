#include "cli/app/sanliujiu/record.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/common/error.h"
#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/common/toml_reader.h"
#include "engine/common/toml_writer.h"

namespace kiansom::cli::sanliujiu {
namespace {

constexpr int kRecordFormat = 1;
constexpr int kWidestName = 40;

// Removes what follows `letter` from the end of `word`, and gives its numbers.
std::vector<int> take_numbers(std::string& word, std::string_view letter, int least, int most) {
  std::vector<int> numbers;
  const std::size_t at = word.find(letter);
  if (at == std::string::npos) return numbers;
  for (const std::string& number : split(word.substr(at + letter.size()), ".")) {
    numbers.push_back(static_cast<int>(parse_integer(number, phrase("a number"), least, most)));
  }
  word.resize(at);
  return numbers;
}

NotedThrow read_throw(const Rules& rules, std::string word) {
  NotedThrow noted{.choices = take_numbers(word, "c", 1, kMaxSeats)};
  noted.total_only = rules.throw_kind == ThrowKind::kGroups && word.starts_with('t');
  const std::vector<int> guesses = take_numbers(word, "g", 0, rules.highest_total());
  const std::vector<int> hands = noted.total_only
                                     ? take_numbers(word, "t", 0, rules.highest_total())
                                     : take_numbers(word, "", 0, rules.hand);
  const int hands_due = noted.total_only ? 1 : rules.seat_count();
  const int guesses_due = rules.has_guesses() ? rules.seat_count() : 0;
  if (std::ssize(hands) != hands_due || std::ssize(guesses) != guesses_due) {
    throw bad_input("it needs {hands} hands and {guesses} guesses", hands_due, guesses_due);
  }
  std::ranges::copy(hands, noted.showing.hands.begin());
  std::ranges::copy(guesses, noted.showing.guesses.begin());
  return noted;
}

std::vector<std::string> throw_texts(const Record& record) {
  const Rules& rules = record.game.rules;
  const auto by_seat = [&](const auto& numbers) {
    return fmt::format("{}", fmt::join(std::span(numbers).first(rules.seats.size()), "."));
  };
  std::vector<std::string> texts;
  for (const auto& [showing, total_only, choices] : record.throws) {
    std::string text = total_only ? fmt::format("t{}", showing.hands[0]) : by_seat(showing.hands);
    if (rules.has_guesses()) text += 'g' + by_seat(showing.guesses);
    if (!choices.empty()) text += fmt::format("c{}", fmt::join(choices, "."));
    texts.push_back(text);
  }
  return texts;
}

// A list, or one text with a name on each line.
std::vector<std::string> names_from(const Fields& fields) {
  std::vector<std::string> names;
  for (const std::string& text : fields.texts("names")) {
    for (std::size_t begin = 0, end = 0; end != std::string::npos; begin = end + 1) {
      end = text.find('\n', begin);
      names.emplace_back(trim(printable(text.substr(begin, end - begin))));
      if (display_width(names.back()) > kWidestName) {
        throw bad_input("a name has at most {limit} letters, or half as many Chinese characters",
                        kWidestName);
      }
    }
  }
  return names;
}

void seat_people(const Fields& fields, Record& record) {
  const int seats = record.game.rules.seat_count();
  record.people.resize(seats);
  const std::string people = folded_text(fields.text("people").value_or("1"));
  for (const std::string& seat : split(people == "none" ? "" : people, " ,")) {
    record.people[parse_integer(seat, phrase("a person's seat"), 1, seats) - 1] = "";
  }
  if (record.real) std::ranges::fill(record.people, "");
  const std::vector<std::string> names = names_from(fields);
  for (std::size_t seat = 0; seat < std::min(names.size(), record.people.size()); ++seat) {
    if (record.people[seat]) record.people[seat] = names[seat];
  }
}

Record record_from(const Fields& fields) {
  Record record{.game = chosen_game_file(fields),
                .real = fields.choice("throwing", {"screen", "real"}) == 1};
  seat_people(fields, record);
  for (const std::string& text : fields.texts("throws")) {
    for (const std::string& word : split(folded_text(text))) {
      try {
        record.throws.push_back(read_throw(record.game.rules, word));
      } catch (const InputError& error) {
        throw bad_input("throw {number}: {cause}", record.throws.size() + 1, error.message());
      }
    }
  }
  return record;
}

}  // namespace

Record read_record(const Fields& fields) {
  const std::optional<Document> saved = fields.document("record", kMaxRequestBytes);
  if (!saved) return record_from(fields);
  const std::vector<std::string> keys = {"variant", "options",  "rules_toml", "people",
                                         "names",   "throwing", "throws"};
  const TomlValue file = TomlValue::parse(saved->text, "record");
  if (file.find("variant") == nullptr) throw bad_input("this is not a saved game of 三六九");
  file.allow_only(keys, kRecordFormat);
  Json object = Json::object();
  for (const std::string& key : keys) {
    if (const TomlValue* value = file.find(key)) {
      object[key] = value->is_array() ? Json(value->strings()) : Json(value->string());
    }
  }
  return record_from(Fields(object, keys));
}

std::string record_text(const Record& record) {
  Json fields = choice_json(record.game);
  fields.update(link_json(record));
  std::string text = toml_line("format", kRecordFormat);
  for (const auto& field : fields.items()) {
    const Json& value = field.value();
    if (field.key() == "throws" || value.empty()) continue;
    text += value.is_array() ? toml_line(field.key(), value.get<std::vector<std::string>>())
                             : toml_line(field.key(), value.get<std::string>());
  }
  std::vector<TomlRow> rows;
  for (const std::string& word : throw_texts(record)) rows.push_back({word});
  return text + toml_rows("throws", rows);
}

Json choice_json(const ChosenGame& game) {
  Json choice = {{"variant", game.file.origin}, {"options", game.rules.about.chosen_options}};
  if (!game.rules.about.built_in) choice["rules_toml"] = game.file.text;
  return choice;
}

Json link_json(const Record& record) {
  std::vector<std::size_t> seats;
  std::vector<std::string> names;
  for (const std::optional<std::string>& person : record.people) {
    names.push_back(person.value_or(""));
    if (person) seats.push_back(names.size());
  }
  while (!names.empty() && names.back().empty()) names.pop_back();
  Json link = {{"people", seats.empty() ? "none" : fmt::format("{}", fmt::join(seats, " "))}};
  if (!names.empty()) link["names"] = fmt::format("{}", fmt::join(names, "\n"));
  if (record.real) link["throwing"] = "real";
  link["throws"] = fmt::format("{}", fmt::join(throw_texts(record), " "));
  return link;
}

}  // namespace kiansom::cli::sanliujiu
