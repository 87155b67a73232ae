// Grading the moves of a game, by comparing each with the best move in one search.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/xingshen/record.h"
#include "search/xingshen/analysis/analyser.h"
#include "search/xingshen/analysis/ideas.h"

namespace kiansom::xingshen {

enum class MoveGrade : std::uint8_t { kForced, kBest, kGood, kInaccuracy, kMistake, kBlunder };

constexpr bool is_error(MoveGrade grade) { return grade >= MoveGrade::kInaccuracy; }
std::string_view grade_name(MoveGrade grade);
Message grade_words(MoveGrade grade);
std::string_view grade_mark(MoveGrade grade);  // "?!", "?", "??" or nothing

// How one side stands.
struct Standing {
  Score score = 0;
  std::optional<Value> proven;
  std::optional<Score> estimate;  // the engine's, beside a proof too, unless it saw the end

  // From -1 (lost) to 1 (won). A stone counts for less when the game is already one-sided.
  [[nodiscard]] double advantage() const;
  // The same by the estimate, where there is one. It does not jump where the proofs end.
  [[nodiscard]] double practical_advantage() const;
  [[nodiscard]] Standing reversed() const;
  // "+0.35", "a proven win".
  [[nodiscard]] Message words() const;
  [[nodiscard]] std::string text() const { return words().english(); }
};

struct MoveReview {
  MoveGrade grade = MoveGrade::kBest;
  bool proven = false;  // whether the move keeps or loses the position's value is proven
  Standing before;      // for the mover
  Standing after;
  Variation best;
  std::vector<Move> refutation;  // best play after the move
  std::string why;               // these two are the next two, in English
  std::string better;
  Message why_words;     // for an error: what it allowed or missed
  Message better_words;  // for an error: what the best move does
  Variation played;
  std::vector<Idea> ideas;  // of the move that was played
  double risk = 0;          // the chance that it gave up the position's value
};

struct Review {
  std::vector<MoveReview> moves;
  std::vector<Standing> for_black;  // of each position, from the start
  std::optional<std::size_t> deciding_move;
  bool interrupted = false;        // then some positions had only a glance
  std::vector<std::string> notes;  // `remarks`, in English
  std::vector<Message> remarks;
  std::size_t first_judged = 0;  // a stop leaves the plies before it blank, in a very long game
};

// `request` gives the limits for each position.
Review review_game(Analyser& analyser, const Record& record, const AnalysisRequest& request);

// "Blunder (proven): a proven draw becomes a proven loss. It allows ... Better was ..."
Message error_words(const MoveReview& review);
// The same for any move.
Message verdict_words(const MoveReview& review);
// A sentence that names the move that decided the game, or says that none did.
Message deciding_words(const Record& record, const Review& review);
// Those two, in English.
std::string error_text(const MoveReview& review);
std::string deciding_text(const Record& record, const Review& review);

// The record with marks and comments on its errors. An earlier review's comments are replaced,
// whatever their language.
Record annotated(Record record, const Review& review,
                 const std::function<std::string(const Message&)>& say);
Record annotated(Record record, const Review& review);

namespace detail {
// Says why, and what was better. `game` ends just before `move`.
void explain_error(const Game& game, Move move, MoveReview& review);
}  // namespace detail

}  // namespace kiansom::xingshen
