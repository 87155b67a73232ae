#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <mutex>
#include <system_error>
#include <thread>

#include "cli/terminal/common/terminal.h"
#include "cli/terminal/xingshen/game_options.h"
#include "cli/terminal/xingshen/match/commands.h"
#include "cli/terminal/xingshen/match/uci_line.h"
#include "cli/terminal/xingshen/search_options.h"
#include "engine/common/error.h"
#include "engine/common/line_reader.h"
#include "engine/common/printable.h"
#include "engine/common/text.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "engine/xingshen/rule_file.h"
#include "search/xingshen/match/player.h"

namespace kiansom::cli {
namespace {

using namespace xingshen;

// Programs read the protocol, so it is English whatever the language.
std::string info_line(const Message& words) {
  return fmt::format("info string {}\n", Voice{.advise = voice().advise}(words));
}

std::string info_text(const Analysis& analysis) {
  std::string text;
  int number = 0;
  for (const Variation& line : analysis.lines) {
    const std::optional<int> plies = plies_to_end(line.score);
    text += fmt::format(
        "info depth {} multipv {} score {} nodes {} nps {:.0f} time {:.0f} pv {}\n", analysis.depth,
        ++number,
        plies ? fmt::format("mate {}", (line.score > 0 ? 1 : -1) * ((*plies + 1) / 2))
              : fmt::format("cp {}", line.score),
        analysis.nodes, static_cast<double>(analysis.nodes) / std::max(analysis.seconds, 1e-3),
        analysis.seconds * 1000, moves_text(line.pv));
  }
  return text;
}

// The answer that is expected is named only to a board that lets us ponder on it.
std::string best_move_words(const Game& game, const Variation& line, bool may_ponder) {
  const bool is_answered =
      line.pv.size() > 1 &&
      play(game.rules(), game.position(), line.move()).side != game.position().side;
  return move_text(line.move()) +
         (may_ponder && is_answered ? " ponder " + move_text(line.pv[1]) : "");
}

class UciSession {
 public:
  explicit UciSession(const Arguments& arguments)
      : game_(rules_from(arguments)), options_(analyser_options_from(arguments)) {
    request_.engine = engine_request(arguments);
    request_.control = {.threads = arguments.integer("threads", 1, kMaxThreads).value_or(1),
                        .stop = &stop_};
  }
  ~UciSession() { stop(); }

  // Until `quit`, the end of the input, or an output that nobody reads.
  void converse() {
    LineReader input(stdin, kMaxUciLineBytes);
    while (output_error_ == 0) {
      try {
        const std::optional<std::string> text = input.next_of_any_bytes();
        if (!text) {
          // At the end of a script, its last search is owed its time.
          if (!awaits_stop_ && search_.joinable()) search_.join();
          break;
        }
        Skipped skipped([this](const Message& note) { send(info_line(note)); });
        const UciLine line = split_uci_line(*text, skipped);
        if (line.command == "quit") break;
        obey(line, skipped);
      } catch (const InputError& error) {  // a bad line changes nothing
        send(info_line(within("error", message_of(error))));
      }
    }
    stop();
    if (output_error_ != 0) {
      throw SystemFailure({output_error_, std::generic_category()},
                          phrase("cannot write the output"));
    }
  }

 private:
  void obey(const UciLine& line, Skipped& skipped) {
    const auto& [command, words, value] = line;
    if (command == "uci") {
      introduce();
    } else if (command == "isready") {
      if (!analyser_ && request_.engine == Engine::kAlphaBeta) analyser()->prepare();
      send("readyok\n");
    } else if (command == "stop") {
      stop();
    } else if (command == "position") {
      game_ = uci_position(game_.rules(), words, skipped);
    } else if (command == "go") {
      go(game_, uci_go(game_, words, skipped));
    } else if (command == "ponderhit") {
      end_pondering();
    } else if (command == "setoption") {
      set_option(uci_option_name(words), value);
    } else if (command == "ucinewgame") {
      stop();
      if (analyser_) analyser_->forget();
      game_ = Game(game_.rules());
    }
  }

  // Made at its first use, since an option that changes it drops it.
  std::shared_ptr<Analyser> analyser() {
    if (!analyser_) analyser_ = std::make_shared<Analyser>(options_);
    return analyser_;
  }

  void send(const std::string& text) noexcept {
    const std::scoped_lock lock(output_);
    if (std::fputs(text.c_str(), stdout) != EOF && std::fflush(stdout) == 0) return;
    output_error_ = errno;
    stop_ = true;
    stop_.notify_all();
  }

  void introduce() {
    send(
        fmt::format("id name Kiansom\nid author the Kiansom project\n"
                    "option name Rules type string default {}\n"
                    "option name Threads type spin default {} min 1 max {}\n"
                    "option name Hash type spin default {} min 1 max {}\n"
                    "option name MultiPV type spin default 1 min 1 max {}\n"
                    "option name Engine type combo default {} var alphabeta var mcts\n"
                    "option name OwnBook type check default {}\n"
                    "option name Ponder type check default false\n"
                    "option name TablesPath type string default {}\nuciok\n",
                    printable(game_.rules().name()), request_.control.threads, kMaxThreads,
                    options_.hash_bytes >> 20, kMaxHashMegabytes, kAllMoves,
                    request_.engine == Engine::kMcts ? "mcts" : "alphabeta", options_.use_book,
                    printable(options_.table_root.value_or("<empty>").string())));
  }

  void set_option(const std::string& name, const std::string& value) {
    const std::string key = name_key(name);
    const auto integer = [&](int most) {
      return static_cast<int>(parse_integer(value, name, 1, most));
    };
    if (key == "rules") {
      if (value == "-") throw InputError("the rules cannot come from standard input");
      game_ = Game(load_rules(value));
    } else if (key == "threads") {
      request_.control.threads = integer(kMaxThreads);
    } else if (key == "multipv") {
      request_.lines = integer(kAllMoves);
    } else if (key == "engine") {
      request_.engine =
          is_second_of(name, value, "alphabeta", "mcts") ? Engine::kMcts : Engine::kAlphaBeta;
    } else if (key == "hash") {
      options_.hash_bytes = static_cast<std::size_t>(integer(kMaxHashMegabytes)) << 20;
      analyser_.reset();
    } else if (key == "ownbook") {
      options_.use_book = is_second_of(name, value, "false", "true");
      analyser_.reset();
    } else if (key == "ponder") {
      may_ponder_ = is_second_of(name, value, "false", "true");
    } else if (key == "tablespath") {
      options_.table_root.reset();
      if (!value.empty() && value != "<empty>") options_.table_root = value;
      analyser_.reset();
    } else {
      const std::vector<std::string> names = {"Rules", "Threads", "MultiPV", "Engine",
                                              "Hash",  "OwnBook", "Ponder",  "TablesPath"};
      throw InputError(unknown_uci_word("there is no option", name, names));
    }
  }

  [[nodiscard]] AnalysisRequest request_for(const UciGo& order) {
    AnalysisRequest request = request_;
    request.limits = order.limits;
    if (order.ponders) request.limits.seconds.reset();  // our clock is not running yet
    request.only_moves = order.only_moves;
    request.on_update = [this](const Analysis& now) { send(info_text(now)); };
    if (order.seeks_mate) request.engine = Engine::kAlphaBeta;
    request.exhaustive = order.seeks_mate;
    return request;
  }

  // The book and the tables know who wins, but not the quickest way.
  std::shared_ptr<Analyser> analyser_for(const UciGo& order) {
    if (!order.seeks_mate) return analyser();
    return std::make_shared<Analyser>(AnalyserOptions{
        .hash_bytes = options_.hash_bytes, .use_book = false, .network = options_.network});
  }

  void go(const Game& game, const UciGo& order) {
    stop();
    stop_ = false;
    owes_answer_ = true;
    awaits_stop_ = order.is_infinite || order.ponders;
    if (order.ponders) pondered_.emplace(game, order);
    // The search has its own copies, so that commands may change the originals meanwhile.
    search_ = std::thread([this, analyser = analyser_for(order), game, request = request_for(order),
                           may_ponder = may_ponder_] {
      std::string best = "(none)";
      try {
        const Analysis analysis = analyser->analyse(game, request);
        for (const Message& remark : analysis.remarks) send(info_line(remark));
        send(info_text(analysis));
        if (!analysis.lines.empty()) best = best_move_words(game, analysis.lines[0], may_ponder);
      } catch (const std::exception& error) {
        send(info_line(within("error", message_of(error))));
      }
      if (awaits_stop_) stop_.wait(false);  // the protocol forbids an answer before then
      if (owes_answer_) send(fmt::format("bestmove {}\n", best));
    });
  }

  // The search begins again on the clock, and finds its work in the hash table.
  void end_pondering() {
    if (!pondered_) return;
    std::pair<Game, UciGo> hit = std::move(*pondered_);
    hit.second.ponders = false;
    owes_answer_ = false;
    go(hit.first, hit.second);
  }

  void stop() {
    stop_ = true;
    stop_.notify_all();
    if (search_.joinable()) search_.join();
    pondered_.reset();
  }

  Game game_;
  AnalyserOptions options_;
  AnalysisRequest request_;
  std::shared_ptr<Analyser> analyser_;
  std::mutex output_;
  std::atomic<bool> stop_ = false;
  std::atomic<int> output_error_ = 0;
  bool may_ponder_ = false;
  bool awaits_stop_ = false;
  std::atomic<bool> owes_answer_ = false;
  std::optional<std::pair<Game, UciGo>> pondered_;
  std::thread search_;
};

void run_uci(const Arguments& arguments) { UciSession(arguments).converse(); }

}  // namespace

Command uci_command() {
  return {
      .name = "uci",
      .summary = say("Speak the UCI protocol, for boards and tournament programs."),
      .details = say(
          "A whole turn is one word, such as a1-a4xd7. It uses one thread until told otherwise."),
      .options = joined({{rules_option(),
                          engine_option(),
                          {"threads", "N", say("threads to use (default: 1)")},
                          hash_option(),
                          weights_option()},
                         knowledge_options()}),
      .examples = {R"(printf 'position startpos moves d6\ngo depth 8\n' | kiansom uci)"},
      .run = run_uci};
}

}  // namespace kiansom::cli
