#include "cli/app/xingshen/session.h"

#include "engine/common/error.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"

namespace kiansom::cli {

using namespace xingshen;

namespace {

constexpr std::string_view kUnnamedPerson = "Player";

}  // namespace

Session Session::after(const Action& action) const {
  Session next = *this;
  std::visit([&](const auto& it) { next.apply(it); }, action);
  return next;
}

const Level* Session::program_at(Side side) const {
  return level_of_player(record_.tag(side_name(side)).value_or(""));
}

const Level* Session::program_to_move() const {
  return record_.over() ? nullptr : program_at(game().position().side);
}

Message Session::player_words(Side side) const {
  if (const Level* level = program_at(side))
    return phrase("Kiansom ({level})", level_words(*level));
  const std::optional<std::string> name = record_.tag(side_name(side));
  if (!name) return side_words(side);
  return name == kUnnamedPerson ? phrase("Player") : verbatim(*name);
}

std::optional<std::size_t> Session::undo_point() const {
  std::size_t ply = game().moves().size();
  if (record_.over() && !game().result()) return ply;
  while (ply-- > 0) {
    if (program_at(game().position_after(ply).side) == nullptr) return ply;
  }
  return std::nullopt;
}

void Session::require_unfinished() const {
  if (record_.over()) throw bad_input("the game is over ({result})", outcome_words(record_));
}

void Session::apply(Move move) {
  require_unfinished();
  record_.play(move);
}

void Session::apply(Undo /*undo*/) {
  const std::optional<std::size_t> kept = undo_point();
  if (!kept) throw bad_input("you have no move to take back");
  while (game().moves().size() > *kept) record_.undo();
  record_.declare(Outcome::kUnfinished, "");
}

void Session::apply(const Resign& resign) {
  if (!resign.side) require_unfinished();
  const Side mover = game().position().side;
  const Side loser = resign.side.value_or(program_at(mover) != nullptr ? other(mover) : mover);
  record_.declare(win_for(other(loser)), "resignation");
}

void Session::apply(const Comment& comment) {
  record_.add_comment(game().moves().size(), comment.text);
}

void Session::apply(ChangeLevel change) {
  if (program_at(Side::kBlack) == nullptr && program_at(Side::kWhite) == nullptr) {
    throw bad_input("the program is not playing in this game");
  }
  for (const Side side : {Side::kBlack, Side::kWhite}) {
    if (program_at(side) == nullptr) continue;
    record_.set_tag(std::string(side_name(side)), player_name(*change.level));
  }
}

void seat_players(Record& record, const Fields& fields) {
  constexpr std::size_t kBoth = 2;
  const Session recorded(record);
  const Level* black = recorded.program_at(Side::kBlack);
  const Level* white = recorded.program_at(Side::kWhite);
  const bool has_players = record.tag("Black") && record.tag("White");
  const std::size_t as_recorded = white != nullptr   ? 0
                                  : black != nullptr ? 1
                                  : has_players && !fields.has("level")
                                      ? kBoth
                                      : static_cast<std::size_t>(record.game().position().side);
  const std::size_t person = fields.choice("as", {"black", "white", "both"}).value_or(as_recorded);
  if (person == kBoth && fields.has("level")) {
    throw bad_input("with {as} both the program does not play, so it has no {level}",
                    fields.label("as"), fields.label("level"));
  }
  const Level* level = white != nullptr ? white : black != nullptr ? black : &default_level();
  if (const std::optional<std::string> name = fields.text("level")) level = &find_level(*name);

  for (const Side side : {Side::kBlack, Side::kWhite}) {
    const std::string tag(side_name(side));
    if (person != kBoth && person != static_cast<std::size_t>(side)) {
      record.set_tag(tag, player_name(*level));
    } else if (!record.tag(tag) || recorded.program_at(side) != nullptr) {
      record.set_tag(tag, kUnnamedPerson);
    }
  }
}

Move program_move(Analyser& analyser, const Game& game, const Level& level, std::uint64_t seed,
                  const Control& control) {
  Random random(seed, game.moves().size());
  return choose_move(analyser, game, level, random, control);
}

}  // namespace kiansom::cli
