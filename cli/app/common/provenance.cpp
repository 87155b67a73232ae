#include "cli/app/common/provenance.h"

#include <algorithm>

#include "cli/app/common/table.h"

namespace kiansom::cli {
namespace {

std::string cell_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_null()) return "";
  if (!value.is_object()) return json_text(value);
  std::string text;
  for (const auto& item : value.items()) {
    text += (text.empty() ? "" : "; ") + item.key() + "=" + cell_text(item.value());
  }
  return text;
}

}  // namespace

void add_conditions(Provenance& provenance, const std::vector<Condition>& more) {
  for (const Condition& each : more) {
    if (std::ranges::count(provenance.conditions, each) == 0) provenance.conditions.push_back(each);
  }
}

Condition own_rules(std::uint64_t fingerprint) {
  return {"rules", fmt::format("{:016x}", fingerprint)};
}

Message source_words(const std::string& source) {
  return source.empty() ? Message() : phrase("Source: {source}.", prose(source));
}

Message provenance_words(const Provenance& provenance) {
  std::vector<Message> parts = {verbatim("Kiansom " KIANSOM_VERSION)};
  if (!provenance.variant.empty()) parts.push_back(term("cited", "game {id}", provenance.variant));
  if (provenance.seed) {
    parts.push_back(term("cited", "seed {seed}", *provenance.seed));
    parts.push_back(counted(provenance.games, "{count} game simulated", "{count} games simulated",
                            format_count(provenance.games)));
  }
  for (const auto& [name, value] : provenance.conditions) {
    parts.push_back(verbatim(fmt::format("{}={}", name, value)));
  }
  return sentence(clauses(parts));
}

Json provenance_json(const Provenance& provenance) {
  Json json;
  if (!provenance.variant.empty()) json["variant"] = provenance.variant;
  if (provenance.seed) {
    json["seed"] = *provenance.seed;
    json["games"] = provenance.games;
  }
  json["version"] = KIANSOM_VERSION;
  Json& conditions = json["conditions"] = Json::object();
  for (const auto& [name, value] : provenance.conditions) {
    Json& known = conditions[name];
    known = known.is_null() ? value : known.get<std::string>() + " " + value;
  }
  return json;
}

std::string records_csv(const std::vector<Json>& records) {
  std::vector<Column> columns;
  for (const Json& record : records) {
    for (const auto& item : record.items()) {
      if (std::ranges::count(columns, item.key(), &Column::title) == 0) {
        columns.push_back({item.key()});
      }
    }
  }
  Table table(columns);
  for (const Json& record : records) {
    std::vector<std::string> cells;
    cells.reserve(columns.size());
    for (const Column& column : columns) {
      cells.push_back(cell_text(record.value(column.title, Json())));
    }
    table.add_row(cells);
  }
  return table.csv();
}

}  // namespace kiansom::cli
