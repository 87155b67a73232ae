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
  return record_.over() ? nullptr : program_at(swap_state(record_).to_act);
}

Message Session::player_words(Side side) const {
  if (const Level* level = program_at(side))
    return phrase("Kiansom ({level})", level_words(*level));
  const std::optional<std::string> name = record_.tag(side_name(side));
  if (!name) return side_words(side);
  return name == kUnnamedPerson ? phrase("Player") : verbatim(*name);
}

Message Session::players_words() const {
  return phrase("{black} against {white}", player_words(Side::kBlack), player_words(Side::kWhite));
}

Message Session::result_words() const {
  const Outcome outcome = record_.outcome();
  if (record_.termination() != "resignation" || outcome == Outcome::kDraw)
    return outcome_words(record_);
  const Side winner = outcome == Outcome::kBlack ? Side::kBlack : Side::kWhite;
  return phrase("{result}: {loser} resigns", term("xingshen", "{side} wins", side_words(winner)),
                side_words(other(winner)));
}

SwapStage Session::stage() const {
  return record_.over() ? SwapStage::kPlaying : swap_state(record_).stage;
}

Message Session::swap_words() const {
  const SwapState swap = swap_state(record_);
  if (record_.over() || game().moves().size() > swap.plies || swap.plies == 0) return {};
  const Side second = other(swap.opener);
  if (swap.stage == SwapStage::kOpening) {
    const std::size_t left = swap.plies - game().moves().size();
    return counted(left, "{player} places {stones} more stone; then the other player may swap",
                   "{player} places {stones} more stones, for both sides; then the other player "
                   "may swap",
                   player_words(swap.opener), left);
  }
  if (swap.stage == SwapStage::kChoosing) {
    return phrase("{player} may keep {side}, or swap and play {other}", player_words(second),
                  side_words(second), side_words(swap.opener));
  }
  return swap.swapped == true
             ? phrase("{player} swaps, and plays {side}", player_words(second), side_words(second))
             : phrase("{player} keeps {side}", player_words(second), side_words(second));
}

std::optional<Record> Session::undone() const {
  Session back = *this;
  back.record_.declare(Outcome::kUnfinished, "");
  if (record_.over() && !game().result()) return back.record_;
  do {
    const SwapState swap = swap_state(back.record_);
    if (swap.swapped && back.game().moves().size() <= swap.plies) {
      withdraw_choice(back.record_);
    } else if (back.game().moves().empty()) {
      return std::nullopt;
    } else {
      back.record_.undo();
    }
  } while (back.program_to_move() != nullptr);
  return back.record_;
}

void Session::require_unfinished() const {
  if (record_.over()) throw bad_input("the game is over ({result})", result_words());
}

void Session::apply(Move move) {
  require_unfinished();
  if (stage() == SwapStage::kChoosing) {
    if (swap_state(record_).to_act != game().position().side)
      throw bad_input("the colours must be chosen first");
    choose_colours(record_, false);
  }
  record_.play(move);
}

void Session::apply(Undo /*undo*/) {
  std::optional<Record> earlier = undone();
  if (!earlier) throw bad_input("you have no move to take back");
  record_ = *std::move(earlier);
}

void Session::apply(const Resign& resign) {
  if (!resign.side) require_unfinished();
  const Side mover = swap_state(record_).to_act;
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

void Session::apply(ChooseColours choice) {
  require_unfinished();
  choose_colours(record_, choice.swaps);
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

std::vector<Session::Action> program_turn(const Session& session, const Level& level,
                                          Analyser& analyser, const AnalyserOptions& available,
                                          std::uint64_t seed, const Control& control) {
  const Game& game = session.game();
  const SwapState swap = swap_state(session.record());
  const bool uses_book = level.uses_proofs && available.use_book;
  Random random(seed, game.moves().size());
  if (swap.stage == SwapStage::kOpening) {
    const auto plies = static_cast<int>(swap.plies - game.moves().size());
    const std::vector<Move> moves =
        pick_opening(game, fair_openings(game, plies, available, control), uses_book, random);
    return {moves.begin(), moves.end()};
  }
  if (swap.stage == SwapStage::kChoosing) {
    const AnalysisRequest request{.limits = level.limits,
                                  .control = control.part(level.uses_proofs ? control.threads : 1)};
    return {Session::ChooseColours{wants_to_swap(game, analyser, request, uses_book)}};
  }
  return {choose_move(analyser, game, level, random, control)};
}

}  // namespace kiansom::cli
