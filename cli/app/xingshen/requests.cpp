#include "cli/app/xingshen/requests.h"

#include <limits>

#include "cli/app/common/other_files.h"
#include "cli/app/xingshen/house_rules.h"
#include "cli/app/xingshen/session.h"
#include "cli/app/xingshen/typed_board.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "engine/xingshen/sanmill.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

bool names_builtin_rules(const std::string& name) {
  try {
    return is_builtin(builtin_rules(name));
  } catch (const InputError&) {
    return false;
  }
}

Rules rules_in(const Document& file) {
  try {
    return parse_rules(file.text, file.origin);
  } catch (const InputError&) {
    const std::optional<Message> other = what_else_it_is(file.text, WantedFile::kRules);
    if (!other) throw;
    throw InputError(within(file.origin, *other));
  }
}

Record starting_record(const Fields& fields, const std::string& source) {
  const std::optional<int> number = fields.integer("game", 1, 1'000'000);
  const std::optional<Document> document = fields.document(source, kMaxRecordFileBytes);
  const std::optional<Rules> rules = rules_request(fields);
  if (!document) {
    if (number)
      throw bad_input("{field} chooses among the games of a record", fields.label("game"));
    const Rules chosen = rules.value_or(builtin_rules().front());
    return Record(Game(chosen, start_request(fields, chosen)));
  }
  Record record = record_in(*document, number, rules);
  if (const std::optional<std::string> start = start_field_given(fields)) {
    throw bad_input("a record has its own start; drop {field}", fields.label(*start));
  }
  const RuleChoices& played = record.game().rules().choices();
  if (rules && rules->choices() != played && as_sanmill_plays(*rules).choices() != played) {
    throw bad_input("the record was played under other rules ({rules}); drop {field}",
                    rules_title(record.game().rules()),
                    fields.label(fields.has("rules") ? "rules" : "rules_toml"));
  }
  return record;
}

std::optional<std::size_t> ply_field(const Fields& fields, const std::string& name,
                                     const Game& game) {
  return fields.integer(name, 0, static_cast<int>(game.moves().size()));
}

void play_given_moves(Record& record, const Fields& fields) {
  Game whole = record.game();
  for (const std::string& text : fields.texts("moves")) whole.play_moves(text);
  for (const Move move : std::span(whole.moves()).subspan(record.game().moves().size())) {
    record.play(move);
  }
}

}  // namespace

std::optional<Rules> rules_request(const Fields& fields) {
  const std::optional<std::string> name = fields.text("rules");
  if (const std::optional<std::string> toml = fields.text("rules_toml")) {
    if (name) throw bad_input("give {one} or {other}, not both", "rules", "rules_toml");
    return parse_rules(decode_text(*toml), "house");
  }
  if (!name) return std::nullopt;
  const std::optional<Document> file = fields.file_named(*name, names_builtin_rules(*name));
  return file ? rules_in(*file) : builtin_rules(*name);
}

Game GameRequest::game() const {
  Game shown = record.game();
  while (shown.moves().size() > at) shown.undo();
  return shown;
}

std::vector<std::string> game_fields(std::vector<std::string> more) {
  for (const char* name : {"rules", "rules_toml", "record", "game", "keep", "choose", "moves",
                           "undo", "resign", "tags", "comments", "at"}) {
    more.emplace_back(name);
  }
  more.insert(more.end(), kStartFields.begin(), kStartFields.end());
  return more;
}

Record record_in(const Document& document, std::optional<int> number,
                 const std::optional<Rules>& unless_named) {
  try {
    return unless_named ? parse_record(document.text, number, *unless_named)
                        : parse_record(document.text, number);
  } catch (const InputError& error) {
    const Message cause =
        what_else_it_is(document.text, WantedFile::kRecord).value_or(error.message());
    throw InputError(document.origin.empty() ? cause : within(document.origin, cause));
  }
}

GameRequest game_request(const Fields& fields, const std::string& source) {
  Record record = starting_record(fields, source);
  if (const std::optional<std::size_t> keep = ply_field(fields, "keep", record.game())) {
    while (record.game().moves().size() > *keep) record.undo();
    record.declare(Outcome::kUnfinished, "");
    if (*keep < swap_state(record).plies) withdraw_choice(record);
  }
  if (const std::optional<std::size_t> choice = fields.choice("choose", {"keep", "swap"}))
    record = Session(record).after(Session::ChooseColours{*choice == 1}).record();
  play_given_moves(record, fields);
  if (fields.flag("undo")) record = Session(record).after(Session::Undo()).record();
  if (const std::optional<std::size_t> who =
          fields.choice("resign", {"black", "white", "person"})) {
    Session::Resign resign{};
    if (*who < 2) resign.side = static_cast<Side>(*who);
    record = Session(record).after(resign).record();
  }
  for (const auto& [name, value] : fields.named_texts("tags")) record.set_tag(name, value);
  const std::size_t plies = record.game().moves().size();
  for (const auto& [ply, comment] : fields.named_texts("comments")) {
    record.set_comment(parse_integer(ply, phrase("a comment's ply"), 0, static_cast<int>(plies)),
                       comment);
  }
  const std::size_t at = ply_field(fields, "at", record.game()).value_or(plies);
  return {std::move(record), at};
}

Limits limits_request(const Fields& fields, TimeAllowed seconds) {
  Limits limits{.seconds = fields.number("time", 0, seconds.most),
                .depth = fields.integer("depth", 1, kMaxDepth),
                .nodes = fields.count("nodes", 1, std::numeric_limits<std::int64_t>::max())};
  if (!limits.seconds && !limits.depth && !limits.nodes) limits.seconds = seconds.usual;
  return limits;
}

Engine engine_request(const Fields& fields) {
  return static_cast<Engine>(fields.choice("engine", {"alphabeta", "mcts"}).value_or(0));
}

AnalysisRequest analysis_request(const Fields& fields, TimeAllowed seconds,
                                 const Control& control) {
  (void)fields.seed();  // neither engine uses one, but a bad one is still an error
  return {.limits = limits_request(fields, seconds),
          .engine = engine_request(fields),
          .lines = fields.integer("lines", 1, kAllMoves).value_or(1),
          .exhaustive = fields.flag("exhaustive"),
          .control = control};
}

}  // namespace kiansom::cli
