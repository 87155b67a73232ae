#include "engine/sanliujiu/description.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/sanliujiu/common_assumptions.h"

namespace kiansom::sanliujiu {
namespace {

bool varies(const TomlValue& table, const std::string& assumption) {
  const std::string beginning = folded_text(Layers({&table}).text("varies"));
  return !beginning.empty() && folded_text(assumption).starts_with(beginning);
}

// The assumption with the readings of the file too. One that is among its tables needs no applying.
CommonAssumption with_readings(const std::string& text, const Rules& rules, const Layers& file,
                               const std::vector<const TomlValue*>& offered) {
  CommonAssumption assumption =
      common_assumption(text, rules).value_or(CommonAssumption{prose(text)});
  for (const TomlValue* table : offered) {
    const auto clashes = [&](const TomlValue* chosen) {
      return chosen != table && overlap(*chosen, *table);
    };
    if (!varies(*table, text) ||
        std::any_of(file.tables().begin() + 1, file.tables().end(), clashes)) {
      continue;
    }
    std::erase_if(assumption.readings,
                  [&](const CommonReading& common) { return common.name == table->key(); });
    const std::string about = Layers({table}).text("about");
    assumption.readings.push_back(
        {table->key(), about.empty() ? verbatim(table->key()) : prose(about)});
  }
  return assumption;
}

const CommonReading* wanted_reading(const CommonAssumption& assumption,
                                    const std::vector<std::string>& wanted) {
  const CommonReading* chosen = nullptr;
  for (const CommonReading& reading : assumption.readings) {
    if (std::ranges::count(wanted, name_key(reading.name), name_key) == 0) continue;
    if (chosen != nullptr) {
      throw bad_input("{first} and {second} cannot be combined: they read the same assumption",
                      excerpt(chosen->name), excerpt(reading.name));
    }
    chosen = &reading;
  }
  return chosen;
}

// A common assumption that is named twice would have its reading applied twice.
std::vector<std::string> distinct_assumptions(const Layers& file) {
  std::vector<std::string> texts;
  std::set<std::string> named;
  for (const TomlValue* table : file.tables()) {
    for (const std::string& text : Layers({table}).texts("assumptions")) {
      const std::string key = cell_key(text);
      if (!key.starts_with('@') || named.insert(key).second) texts.push_back(text);
    }
  }
  return texts;
}

}  // namespace

void assume(Description& about, const Message& assumption) {
  about.assumptions.push_back(assumption.english());
  about.assumption_words.push_back(assumption);
}

void check_varies(const TomlValue& root, const TomlValue& table) {
  const TomlValue* beginning = table.find("varies");
  if (beginning == nullptr) return;
  const auto count = std::ranges::count_if(Layers({&root}).texts("assumptions"),
                                           [&](const auto& text) { return varies(table, text); });
  if (count == 1) return;
  beginning->fail(
      phrase("'varies' must be the first words of one assumption, but {text} begins {count}",
             excerpt(beginning->string()), count));
}

bool overlap(const TomlValue& first, const TomlValue& second) {
  return std::ranges::any_of(first.entries(), [&](const TomlValue& entry) {
    const TomlValue* rival = second.find(entry.key());
    const std::string& key = entry.key();
    if (rival == nullptr || key == "about" || key == "assumptions" || key == "varies") return false;
    if (entry.is_table()) return overlap(entry, *rival);
    if (key != "seat" || entry.array().size() != rival->array().size()) return true;
    return !std::ranges::equal(entry.array(), rival->array(), std::not_fn(overlap));
  });
}

void describe(Rules& rules, const Layers& file, const std::vector<const TomlValue*>& offered,
              const std::vector<std::string>& wanted, std::string_view origin) {
  const Layers root({file.tables().front()});
  Description about{.id = std::filesystem::path(origin).stem(),
                    .name = root.text("name"),
                    .other_names = root.texts("other_names"),
                    .english = root.text("english"),
                    .family = root.text("family"),
                    .region = root.text("region"),
                    .summary = root.text("summary"),
                    .source = root.text("source"),
                    .earlier = root.text("earlier")};
  if (about.name.empty()) about.name = about.id;
  for (std::size_t i = 1; i < file.tables().size(); ++i) {
    about.chosen_options.push_back(file.tables()[i]->key());
  }
  std::vector<CommonReading> to_apply;
  for (const std::string& text : distinct_assumptions(file)) {
    const CommonAssumption assumption = with_readings(text, rules, file, offered);
    if (const CommonReading* chosen = wanted_reading(assumption, wanted)) {
      assume(about, chosen->about);
      if (chosen->apply) to_apply.push_back(*chosen);
    } else if (!assumption.words.empty()) {
      assume(about, assumption.words);
      for (const CommonReading& reading : assumption.readings) {
        about.readings.push_back({reading.name, reading.about, assumption.words});
      }
    }
  }
  for (const CommonReading& reading : to_apply) {
    reading.apply(rules);
    about.chosen_options.push_back(reading.name);
  }
  index_outcomes(rules);
  rules.about = std::move(about);
}

}  // namespace kiansom::sanliujiu
