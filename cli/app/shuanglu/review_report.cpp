#include "cli/app/shuanglu/review_report.h"

#include <algorithm>

#include "cli/app/common/prose.h"
#include "cli/app/common/table.h"
#include "cli/app/shuanglu/hint_report.h"
#include "engine/common/error.h"
#include "engine/shuanglu/notation.h"
#include "engine/shuanglu/play_text.h"

namespace kiansom::cli::shuanglu {
namespace {

// In the order of Grade.
constexpr std::array<std::string_view, 4> kGradeNames = {"forced", "good", "error", "blunder"};

Message player_of(const Transcript& transcript, int colour) {
  const std::string& name = transcript.players[colour];
  return name.empty() || name == kColourNames[colour] ? colour_words(colour) : verbatim(name);
}

Message review_method(const ReviewRequest& request) {
  return search_words(request.setting.judge, {.depth = request.depth});
}

std::string error_text(const Transcript& transcript, const GradedTurn& turn, const Voice& say) {
  const GameRecord::Entry& entry = transcript.games[turn.game].record.entries()[turn.entry];
  const Message played = phrase("{player} {dice}: {play}", player_of(transcript, entry.colour),
                                throw_text(entry.thrown), play_text(entry.play));
  const std::string loss = format_fixed(turn.loss, 3);
  const std::string better = play_text(turn.best);
  const Message verdict =
      turn.grade == Grade::kBlunder
          ? phrase("A blunder, which loses {loss}. Better: {play}", loss, better)
          : phrase("An error, which loses {loss}. Better: {play}", loss, better);
  return fmt::format("{:>5}. {}\n       {}\n       {}\n", turn.entry + 1, say(played), say(verdict),
                     say("Position: {position}", position_text(entry.before)));
}

std::string errors_text(const ReviewReport& report, const Voice& say) {
  const Transcript& transcript = report.request.transcript;
  std::string text;
  std::optional<std::size_t> headed;
  for (const GradedTurn& turn : report.review.turns) {
    if (turn.grade < Grade::kError) continue;
    if (std::exchange(headed, turn.game) != turn.game) {
      const Transcript::Game& game = transcript.games[turn.game];
      text += "\n" + say.line(phrase("Game {number}, at {white}-{black}", game.number,
                                     game.score[kWhite], game.score[kBlack]));
    }
    text += error_text(transcript, turn, say);
  }
  return text;
}

Table sides_table(const ReviewReport& report, const Voice& say) {
  Table table({{""},
               {say(term("shuanglu", "Throws")), Align::kRight},
               {say(term("shuanglu", "Choices")), Align::kRight},
               {say(term("shuanglu", "Errors")), Align::kRight},
               {say(term("shuanglu", "Blunders")), Align::kRight},
               {say(term("shuanglu", "Lost")), Align::kRight},
               {say(term("shuanglu", "Error rate")), Align::kRight},
               {say(term("shuanglu", "Luck")), Align::kRight}});
  for (const int colour : {kWhite, kBlack}) {
    const SideReview& side = report.review.sides[colour];
    table.add_row({say(player_of(report.request.transcript, colour)), format_count(side.throws),
                   format_count(side.choices), format_count(side.errors),
                   format_count(side.blunders), format_fixed(side.loss, 3),
                   format_fixed(side.error_rate(), 4), equity_text({side.luck})});
  }
  return table;
}

Json turn_json(const Transcript& transcript, const GradedTurn& turn) {
  const Transcript::Game& game = transcript.games[turn.game];
  const GameRecord::Entry& entry = game.record.entries()[turn.entry];
  Json json = {{"game", game.number},
               {"turn", turn.entry + 1},
               {"colour", kColourNames[entry.colour]},
               {"position", position_text(entry.before)},
               {"dice", throw_text(entry.thrown)},
               {"play", play_text(entry.play)},
               {"best", play_text(turn.best)},
               {"grade", kGradeNames[static_cast<int>(turn.grade)]},
               {"equity_lost", turn.loss},
               {"luck", turn.luck}};
  if (const auto match = transcript.match_at(game, turn.entry)) {
    json["score"] = match->score;
    json["cube"] = match->cube;
  }
  return json;
}

}  // namespace

ReviewRequest review_request(const Fields& fields, FileAccess files, const std::string& source,
                             const std::optional<std::string>& variant) {
  const std::optional<Document> record = fields.document(source, kMaxRecordBytes);
  if (!record) throw bad_input("name the file of a record to review");
  const Setting setting = setting_from(fields, files, rules_of_record(fields, *record, variant));
  ReviewRequest request{setting, read_transcript(*setting.rules, record->text, record->origin),
                        search_depth(fields, *setting.rules)};
  const auto is_empty = [](const Transcript::Game& game) { return game.record.entries().empty(); };
  if (std::ranges::all_of(request.transcript.games, is_empty)) {
    throw bad_input("{file} holds no turn to review", record->origin);
  }
  return request;
}

ReviewReport review_report(const ReviewRequest& request, const Control& control) {
  return {request,
          review_transcript(request.setting.judge, request.transcript, request.depth, control)};
}

std::string review_text(const ReviewReport& report, const Voice& say) {
  const Rules& rules = *report.request.setting.rules;
  const Transcript& transcript = report.request.transcript;
  Message sides = phrase("{first} against {second}", player_of(transcript, kWhite),
                         player_of(transcript, kBlack));
  if (transcript.target > 0)
    sides = phrase("{sides}, in a match to {target}", sides, transcript.target);
  std::vector<Message> notes = {
      equity_words(transcript.target > 0, review_method(report.request)),
      phrase("An error loses {error} or more, and a blunder {blunder}. The error rate is the mean "
             "loss "
             "of a choice. Luck is how much better than the average a side's throws were, in all.",
             kErrorLoss * rules.stakes.win, kBlunderLoss * rules.stakes.win)};
  std::ranges::copy(transcript.notes, std::back_inserter(notes));
  return say.line(within(game_title(rules, say), sides)) + errors_text(report, say) + "\n" +
         sides_table(report, say).text() + paragraph(say(sentences(notes))) +
         interruption_text(report.review.interrupted, say) + assumptions_text(rules, say);
}

Json review_json(const ReviewReport& report, const Voice& say) {
  const Transcript& transcript = report.request.transcript;
  Json json = heading_json(report.request.setting, say);
  json.erase("position");
  if (transcript.target > 0) json["match_to"] = transcript.target;
  json["games"] = transcript.games.size();
  json["method"] = say(review_method(report.request));
  json["depth"] = report.request.depth;
  for (const int colour : {kWhite, kBlack}) {
    const SideReview& side = report.review.sides[colour];
    json["sides"].push_back({{"colour", kColourNames[colour]},
                             {"player", player_of(transcript, colour).english()},
                             {"throws", side.throws},
                             {"choices", side.choices},
                             {"errors", side.errors},
                             {"blunders", side.blunders},
                             {"equity_lost", side.loss},
                             {"error_rate", side.error_rate()},
                             {"luck", side.luck}});
  }
  json["turns"] = Json::array();
  for (const GradedTurn& turn : report.review.turns) {
    json["turns"].push_back(turn_json(transcript, turn));
  }
  json["notes"] = Json::array();
  for (const Message& note : transcript.notes) json["notes"].push_back(say(note));
  json["interrupted"] = report.review.interrupted;
  return json;
}

}  // namespace kiansom::cli::shuanglu
