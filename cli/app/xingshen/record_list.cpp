#include "cli/app/xingshen/record_list.h"

#include <map>

#include "cli/app/xingshen/requests.h"
#include "cli/app/xingshen/session.h"
#include "engine/common/error.h"
#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/xingshen/record_scanner.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// A game's tags and first moves, as they are written.
struct GameGlimpse {
  std::map<std::string, std::string> tags;
  std::vector<std::string> moves;
};

// One pass, and no move is played: a bad game hides none of the others.
std::vector<GameGlimpse> glimpses_of(std::string_view text) {
  using Token = xingshen::detail::RecordToken;
  constexpr std::size_t kMovesShown = 4;
  std::vector<GameGlimpse> games;
  xingshen::detail::RecordScanner scanner(text);
  while (const std::optional<Token> token = scanner.next()) {
    if (token->kind == Token::Kind::kComment) continue;
    games.resize(token->game);
    auto& [tags, moves] = games.back();
    if (token->kind == Token::Kind::kTag) tags[folded_text(token->label)] = token->text;
    if (token->kind == Token::Kind::kMove && moves.size() < kMovesShown)
      moves.push_back(token->text);
  }
  return games;
}

Json glimpse_json(GameGlimpse game, const Voice& say) {
  Record record{Game(Rules())};
  for (const char* side : {"black", "white"}) {
    if (game.tags.contains(side)) record.set_tag(side, game.tags[side]);
  }
  record.declare(parse_outcome(game.tags["result"]).value_or(Outcome::kUnfinished), "");
  std::string opening;
  for (const std::string& move : game.moves) opening += move + " ";
  return {{"title", say(Session(record).players_words())},
          {"summary",
           say(listed({verbatim(printable(game.tags["date"])), verbatim(printable(trim(opening))),
                       record.over() ? outcome_words(record) : Message()}))}};
}

}  // namespace

Json record_list_json(const Fields& fields, const Voice& say) {
  const Document file = {.text = decode_text(fields.required_text("record"))};
  std::vector<GameGlimpse> games;
  try {
    games = glimpses_of(file.text);
  } catch (const InputError&) {
    games.clear();
  }
  // The reader says best why a file holds no game, and what it is instead.
  if (games.empty()) record_in(file, std::nullopt, std::nullopt);
  Json json = {{"record", file.text}, {"games", Json::array()}};
  for (GameGlimpse& game : games) json["games"].push_back(glimpse_json(std::move(game), say));
  return json;
}

}  // namespace kiansom::cli
