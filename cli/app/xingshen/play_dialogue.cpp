#include "cli/app/xingshen/play_dialogue.h"

#include "cli/app/xingshen/analysis_text.h"
#include "cli/app/xingshen/board_text.h"
#include "cli/app/xingshen/review_report.h"
#include "engine/xingshen/narration.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/analysis/advice.h"

namespace kiansom::cli {

using namespace xingshen;

PlayDialogue::PlayDialogue(Session session, PlaySettings settings, const Voice& say)
    : session_(std::move(session)),
      settings_(std::move(settings)),
      say_(say),
      adviser_(settings_.analyser),
      entry_(settings_.must_call) {}

std::string PlayDialogue::greeting() const {
  return say_.line(phrase("Black: {black}. White: {white}. Type a move such as d6, or help.",
                          session_.player_words(Side::kBlack),
                          session_.player_words(Side::kWhite))) +
         (settings_.must_call
              ? say_.line(phrase("Call your captures or lose them, as in: d6xa1 som"))
              : "");
}

void PlayDialogue::go_on_with(Session session) {
  session_ = std::move(session);
  entry_.abandon();
  board_is_stale_ = true;
}

std::optional<std::string> PlayDialogue::proceed() {
  if (const Level* level = session_.program_to_move()) return move_as(*level);
  if (std::exchange(board_is_stale_, false)) return board();
  return std::nullopt;
}

std::optional<std::string> PlayDialogue::question() const {
  if (session_.stage() == SwapStage::kChoosing) return say_(term("prompt", "keep or swap"));
  return say_(record().over() ? term("prompt", "over") : entry_.prompt(session_.game()));
}

std::string PlayDialogue::answer(const std::string& line) {
  session_.require_unfinished();
  const std::optional<Move> move = entry_.read(session_.game(), line);
  return move ? play(*move) : say_.line(entry_.call_for_victims());
}

std::vector<std::pair<std::string, Message>> PlayDialogue::examples() const {
  std::vector<std::pair<std::string, Message>> all = {
      {"d6", phrase("place a stone")},
      {"a1-a4", phrase("slide one")},
      {"d6xa1", phrase("make a som and take a1; leave out xa1 to be asked")}};
  if (settings_.must_call)
    all.emplace_back("d7 tan", phrase("move and call: som, tan, thoa or kong"));
  return all;
}

std::vector<Order> PlayDialogue::orders() {
  using Text = const std::string&;
  const auto resign = [this](Text) {
    go_on_with(session_.after(Session::Resign()));
    return "";
  };
  const auto comment = [this](Text text) {
    session_ = session_.after(Session::Comment{text});
    return "";
  };
  std::vector<Order> all = {
      {term("order", "hint"), phrase("suggest a move, and say why"),
       [this](Text) { return hint(); }},
      {term("order", "moves"), phrase("list the legal moves"),
       [this](Text) { return legal_moves(); }},
      {term("order", "undo"), phrase("take back your last turn"), [this](Text) { return undo(); }},
      {term("order", "resign"), phrase("give up the game"), resign},
      {term("order", "board"), phrase("draw the board again"), [this](Text) { return board(); }},
      {term("order", "comment"), phrase("add a comment to the last move"), comment,
       verbatim("TEXT")},
      {term("order", "level"), phrase("change the program's level"),
       [this](Text name) { return change_level(find_level(name)); }, verbatim("LEVEL")},
      {term("order", "review"), phrase("grade the moves so far"),
       [this](Text) { return review(); }}};
  if (swap_state(record()).plies > 0) {
    all.push_back({term("order", "keep"), phrase("keep your colour after the opening"),
                   [this](Text) { return choose({false}); }});
    all.push_back({term("order", "swap"), phrase("take the other colour after the opening"),
                   [this](Text) { return choose({true}); }});
  }
  return all;
}

std::string PlayDialogue::play(Move move) {
  std::string said = announcement(session_.game(), move, say_);
  go_on_with(session_.after(move));
  return said;
}

std::string PlayDialogue::choose(Session::ChooseColours choice) {
  session_ = session_.after(choice);
  entry_.abandon();
  return say_.line(sentence(session_.swap_words()));
}

std::string PlayDialogue::move_as(Level level) {
  if (level.uses_proofs && settings_.seconds) level.limits.seconds = settings_.seconds;
  Analyser plain(options_for(level, settings_.analyser));
  const std::vector<Session::Action> turn =
      program_turn(session_, level, level.uses_proofs ? adviser_ : plain, settings_.analyser,
                   settings_.seed, settings_.control);
  if (settings_.control.stopped()) return "";
  std::string said;
  for (const Session::Action& action : turn) {
    const Move* move = std::get_if<Move>(&action);
    said += move != nullptr ? play(*move) : choose(std::get<Session::ChooseColours>(action));
  }
  return said;
}

std::string PlayDialogue::board() const {
  std::string text = "\n" + game_text(session_.game(), say_) + "\n";
  if (session_.stage() != SwapStage::kPlaying)
    return text + say_.line(sentence(session_.swap_words()));
  if (!record().over()) return text;
  return text + say_.line(phrase("{result}. You may review, save, undo or quit.",
                                 say_.styled(say_(Session(record()).result_words()), "1")));
}

std::string PlayDialogue::legal_moves() const {
  session_.require_unfinished();
  std::vector<Move> moves = session_.game().legal_moves();
  sort_by_text(moves);
  return moves_text(moves) + "\n";
}

// What the best level would do.
std::string PlayDialogue::swap_hint() {
  Level best = levels().back();
  best.limits = {.seconds = settings_.seconds.value_or(1)};
  std::vector<Move> moves;
  for (const Session::Action& action : program_turn(session_, best, adviser_, settings_.analyser,
                                                    settings_.seed, settings_.control)) {
    if (const auto* choice = std::get_if<Session::ChooseColours>(&action)) {
      const Side kept = swap_state(record()).to_act;
      return say_.line(choice->swaps
                           ? phrase("Try swap: {side} looks better.", side_words(other(kept)))
                           : phrase("Try keep: {side} looks no worse.", side_words(kept)));
    }
    moves.push_back(std::get<Move>(action));
  }
  return say_.line(
      phrase("Try {moves}: it is among the most nearly level openings.", moves_text(moves)));
}

std::string PlayDialogue::hint() {
  session_.require_unfinished();
  if (session_.stage() != SwapStage::kPlaying) return swap_hint();
  const Game& game = session_.game();
  const Analysis analysis = adviser_.analyse(
      game, {.limits = {.seconds = settings_.seconds.value_or(1)}, .control = settings_.control});
  const Variation& best = analysis.lines.front();
  std::string text;
  for (const Message& remark : analysis.remarks) text += say_.line(remark);
  return text +
         say_.line(phrase("Try {move}: {reasons}.",
                          say_.styled(verbatim(move_text(best.move())), "1"),
                          explanation(game, best))) +
         say_.line(verdict_words(game, analysis));
}

std::string PlayDialogue::undo() {
  if (entry_.abandon()) return "";
  const std::vector<Move> before = session_.game().moves();
  const bool was_over = record().over();
  go_on_with(session_.after(Session::Undo()));
  const auto taken_back = std::span(before).subspan(session_.game().moves().size());
  if (!taken_back.empty()) return say_.line(phrase("Took back {moves}.", moves_text(taken_back)));
  return say_.line(was_over ? phrase("The result is withdrawn.")
                            : phrase("The choice of colours is withdrawn."));
}

std::string PlayDialogue::change_level(const Level& level) {
  session_ = session_.after(Session::ChangeLevel{&level});
  return say_.line(phrase("Level {level}: {summary}.", level_words(level), prose(level.summary)));
}

std::string PlayDialogue::review() {
  const AnalysisRequest request{.limits = {.seconds = settings_.seconds.value_or(1) / 10},
                                .control = settings_.control};
  return review_text(record(), review_game(adviser_, record(), request), say_);
}

}  // namespace kiansom::cli
