#include "cli/app/xingshen/routes.h"

#include <algorithm>

#include "cli/app/xingshen/analysis_json.h"
#include "cli/app/xingshen/drill_dialogue.h"
#include "cli/app/xingshen/fair_game.h"
#include "cli/app/xingshen/game_state.h"
#include "cli/app/xingshen/house_rules.h"
#include "cli/app/xingshen/record_list.h"
#include "cli/app/xingshen/repertoire_report.h"
#include "cli/app/xingshen/requests.h"
#include "cli/app/xingshen/review_report.h"
#include "cli/app/xingshen/session.h"
#include "cli/app/xingshen/typed_board.h"
#include "engine/common/error.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

GameRequest served_game(const Fields& fields) {
  constexpr std::size_t kMaxServedPlies = 2000;
  GameRequest request = game_request(fields);
  if (request.record.game().moves().size() > kMaxServedPlies) {
    throw bad_input("the game is longer than the limit of {plies} plies", kMaxServedPlies);
  }
  return request;
}

class BoardService {
 public:
  explicit BoardService(ServiceSettings settings) : settings_(std::move(settings)) {
    if (settings_.one_at_a_time) kept_ = std::make_shared<Analyser>(settings_.analyser);
  }

  [[nodiscard]] Json analyse(const Fields& fields, const Control& control, const Voice& say) const {
    const Game game = served_game(fields).game();
    const AnalysisRequest request = analysis_request(fields, {1, settings_.max_seconds}, control);
    return analysis_json(game, analyser()->analyse(game, request), request.lines, say);
  }

  [[nodiscard]] Json advise(const Fields& fields, const Control& control, const Voice& say) const {
    const Game game = served_game(fields).game();
    AnalysisRequest request = analysis_request(fields, {1, settings_.max_seconds}, control);
    if (!fields.has("lines")) request.lines = kAllMoves;
    const Analysis analysis = analyser()->analyse(game, request);
    Json json = advice_json(game, analysis, say);
    json["heat"] = heat_json(heat_map(analysis));
    json["heat_by_move"] = heat_by_move_json(analysis);
    json["heat_legend"] = say(heat_legend());
    return json;
  }

  [[nodiscard]] Json reply(const Fields& fields, const Control& control,
                           const Voice& /*say*/) const {
    const GameRequest request = served_game(fields);
    const bool is_last = request.at == request.record.game().moves().size();
    const bool is_by_swap_rule = is_last && Session(request.record).stage() != SwapStage::kPlaying;
    const Session session(is_by_swap_rule ? request.record : Record(request.game()));
    session.require_unfinished();
    const Level& level = find_level(fields.required_text("level"));
    const auto player = level.uses_proofs
                            ? analyser()
                            : std::make_shared<Analyser>(options_for(level, settings_.analyser));
    Json json = game_json(session.game());
    json.update({{"move", nullptr}, {"moves", Json::array()}, {"choose", nullptr}});
    for (const Session::Action& action :
         program_turn(session, level, *player, settings_.analyser, fields.seed(), control)) {
      if (const auto* choice = std::get_if<Session::ChooseColours>(&action)) {
        json["choose"] = choice->swaps ? "swap" : "keep";
      } else {
        json["moves"].push_back(move_text(std::get<Move>(action)));
        json["move"] = json["moves"].front();
      }
    }
    return json;
  }

  [[nodiscard]] Json repertoire(const Fields& fields, const Control& control,
                                const Voice& say) const {
    const Repertoire found =
        repertoire_request(served_game(fields).game(), fields, *analyser(), control);
    Json json = repertoire_json(found, say);
    json["record"] = repertoire_record(found, say);
    return json;
  }

  [[nodiscard]] Json drill(const Fields& fields, const Control& control, const Voice& say) const {
    return drill_json(served_game(fields).game(), fields, *analyser(), control, say);
  }

  [[nodiscard]] Json review(const Fields& fields, const Control& control, const Voice& say) const {
    const Record record = served_game(fields).record;
    AnalysisRequest request = analysis_request(fields, {0.1, settings_.max_seconds}, control);
    // A long game shares the time evenly, and each move is searched again beside the best.
    const double share =
        0.45 * settings_.max_seconds / static_cast<double>(record.game().moves().size() + 1);
    request.limits.seconds = std::min(request.limits.seconds.value_or(share), share);
    return review_json(record, review_game(*analyser(), record, request), say);
  }

 private:
  // No answer depends on an earlier request.
  [[nodiscard]] std::shared_ptr<Analyser> analyser() const {
    if (!kept_) return std::make_shared<Analyser>(settings_.analyser);
    kept_->forget();
    return kept_;
  }

  ServiceSettings settings_;
  std::shared_ptr<Analyser> kept_;
};

}  // namespace

std::vector<Route> board_routes(const ServiceSettings& settings) {
  const BoardService service(settings);
  const auto about = [max_seconds = settings.max_seconds](const Fields&, const Control&,
                                                          const Voice& say) {
    Json json = about_json(say);
    json["max_seconds"] = max_seconds;
    return json;
  };
  const auto state = [](const Fields& fields, const Control&, const Voice& say) {
    GameRequest request = served_game(fields);
    swap_request(request.record, fields);
    if (const std::optional<Document> review = fields.document("review", kMaxRecordFileBytes))
      copy_review(record_in(*review, std::nullopt, std::nullopt), request.record);
    return game_state_json(request, say);
  };
  const auto openings = [options = settings.analyser](const Fields& fields, const Control& control,
                                                      const Voice& say) {
    return openings_json(openings_request(served_game(fields).game(), fields, options, control),
                         say);
  };
  const auto moves = [](const Fields& fields, const Control&, const Voice&) {
    return moves_json(served_game(fields).game());
  };
  const auto setup = [](const Fields& fields, const Control&, const Voice& say) {
    return setup_json(fields, rules_request(fields).value_or(builtin_rules().front()), say);
  };
  const auto rules = [](const Fields& fields, const Control&, const Voice& say) {
    return rule_form_json(fields, say);
  };
  const auto games = [](const Fields& fields, const Control&, const Voice& say) {
    return record_list_json(fields, say);
  };
  std::vector<std::string> setup_fields = {"rules", "rules_toml"};
  setup_fields.insert(setup_fields.end(), kStartFields.begin(), kStartFields.end());
  const auto limited = game_fields({"time", "depth", "nodes", "engine", "exhaustive", "seed"});
  auto with_lines = limited;
  with_lines.emplace_back("lines");
  return {
      {"about", RouteKind::kList, {}, about},
      {"game", RouteKind::kQuick, game_fields({"swap", "review"}), state},
      {"record", RouteKind::kUpload, {"record"}, state},
      {"games", RouteKind::kUpload, {"record"}, games},
      {"rules", RouteKind::kQuick, {"rules", "rules_toml", "name"}, rules},
      {"setup", RouteKind::kQuick, setup_fields, setup},
      {"moves", RouteKind::kQuick, game_fields(), moves},
      {"analyse", RouteKind::kSearch, with_lines, std::bind_front(&BoardService::analyse, service)},
      {"advise", RouteKind::kSearch, with_lines, std::bind_front(&BoardService::advise, service)},
      {"reply", RouteKind::kSearch, game_fields({"level", "seed"}),
       std::bind_front(&BoardService::reply, service)},
      {"openings", RouteKind::kSearch, game_fields({"plies", "count"}), openings},
      {"repertoire", RouteKind::kSearch, game_fields({"as", "plies"}),
       std::bind_front(&BoardService::repertoire, service)},
      {"drill", RouteKind::kSearch, game_fields({"line", "as", "answer", "seed"}),
       std::bind_front(&BoardService::drill, service)},
      {"review", RouteKind::kSearch, limited, std::bind_front(&BoardService::review, service)}};
}

}  // namespace kiansom::cli
