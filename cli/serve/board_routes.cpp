// The routes of 行參. Each search has an Analyser of its own, so memory is freed as it ends.
#include <algorithm>
#include <limits>

#include "cli/serve/game_state.h"
#include "cli/serve/routes.h"
#include "cli/terminal/xingshen/analysis_json.h"
#include "cli/terminal/xingshen/heat_map.h"
#include "cli/terminal/xingshen/play/review_report.h"
#include "engine/common/error.h"
#include "engine/common/text.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/coach/levels.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

class BoardService {
 public:
  BoardService(AnalyserOptions options, double max_seconds)
      : options_(std::move(options)), max_seconds_(max_seconds) {}

  [[nodiscard]] Json analyse(const Fields& fields, const Control& control, const Voice&) const {
    const Game game = game_of(fields);
    AnalysisRequest request = request_of(fields, control, 1);
    request.lines = fields.integer("lines", 1, kAllMoves).value_or(1);
    return analysis_json(game, Analyser(options_).analyse(game, request), request.lines);
  }

  [[nodiscard]] Json advise(const Fields& fields, const Control& control, const Voice&) const {
    constexpr std::array kGrades = {"best", "good", "doubtful", "bad"};
    const Game game = game_of(fields);
    AnalysisRequest request = request_of(fields, control, 1);
    request.lines = kAllMoves;
    const Analysis analysis = Analyser(options_).analyse(game, request);
    Json json = advice_json(game, analysis);
    json["heat"] = Json::object();
    const HeatMap heat = heat_map(lines_with_twins(game, analysis));
    for (Point point = 0; point < kPoints; ++point) {
      if (!heat[point]) continue;
      Json& cell = json["heat"][std::string(kPointNames[point])];
      cell["grade"] = kGrades.at(static_cast<std::size_t>(heat[point]->grade));
      cell["label"] = heat[point]->label;
    }
    return json;
  }

  [[nodiscard]] Json reply(const Fields& fields, const Control& control, const Voice&) const {
    const Game game = game_of(fields);
    if (game.result()) throw InputError("the game is over ({})", game.result()->text());
    const Level& level = find_level(fields.required_text("level"));
    Analyser analyser(options_for(level, options_));
    Random random(fields.seed(), game.moves().size());
    Json json = game_json(game);
    json["move"] = move_text(choose_move(analyser, game, level, random, control));
    return json;
  }

  [[nodiscard]] Json review(const Fields& fields, const Control& control, const Voice&) const {
    const Record record = record_of(fields);
    AnalysisRequest request = request_of(fields, control, 0.1);
    // A long game shares the time evenly, with some to spare for a second look at its errors.
    const double share = 0.6 * max_seconds_ / static_cast<double>(record.game().moves().size() + 1);
    request.limits.seconds = std::min(request.limits.seconds.value_or(share), share);
    Analyser analyser(options_);
    return review_json(record, review_game(analyser, record, request));
  }

 private:
  [[nodiscard]] AnalysisRequest request_of(const Fields& fields, const Control& control,
                                           double usual_seconds) const {
    Limits limits{.seconds = fields.number("time", 0, max_seconds_),
                  .depth = fields.integer("depth", 1, kMaxDepth),
                  .nodes = fields.integer("nodes", 1, std::numeric_limits<int>::max())};
    if (!limits.seconds && !limits.depth && !limits.nodes) limits.seconds = usual_seconds;
    const std::string engine = fields.text("engine").value_or("alphabeta");
    if (engine != "alphabeta" && engine != "mcts") {
      throw InputError("engine must be alphabeta or mcts, not {}", excerpt(engine));
    }
    return {.limits = limits,
            .engine = engine == "mcts" ? Engine::kMcts : Engine::kAlphaBeta,
            .control = control};
  }

  AnalyserOptions options_;
  double max_seconds_;
};

}  // namespace

std::vector<Route> board_routes(const AnalyserOptions& options, double max_seconds) {
  const BoardService service(options, max_seconds);
  const auto about = [max_seconds](const Fields&, const Control&, const Voice&) {
    Json json = about_json();
    json["max_seconds"] = max_seconds;
    return json;
  };
  const auto state = [](const Fields& fields, const Control&, const Voice&) {
    return game_state_json(record_of(fields), game_of(fields));
  };
  const auto moves = [](const Fields& fields, const Control&, const Voice&) {
    return moves_json(game_of(fields));
  };
  const auto limited = game_fields({"time", "depth", "nodes", "engine"});
  return {
      {"about", RouteKind::kList, {}, about},
      {"game", RouteKind::kQuick, game_fields(), state},
      {"record", RouteKind::kUpload, {}, state},
      {"moves", RouteKind::kQuick, game_fields(), moves},
      {"analyse", RouteKind::kSearch, game_fields({"time", "depth", "nodes", "engine", "lines"}),
       std::bind_front(&BoardService::analyse, service)},
      {"advise", RouteKind::kSearch, limited, std::bind_front(&BoardService::advise, service)},
      {"reply", RouteKind::kSearch, game_fields({"level", "seed"}),
       std::bind_front(&BoardService::reply, service)},
      {"review", RouteKind::kSearch, limited, std::bind_front(&BoardService::review, service)}};
}

}  // namespace kiansom::cli
