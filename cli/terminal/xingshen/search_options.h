// The options that say how to search.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "cli/app/xingshen/requests.h"
#include "cli/terminal/common/arguments.h"
#include "search/xingshen/analysis/analyser.h"

namespace kiansom::cli {

// --time, --depth and --nodes. With none of them, a search gets `default_seconds`.
std::vector<Option> limit_options(double default_seconds);

Option engine_option();

Option hash_option(int default_megabytes = xingshen::kDefaultHashMegabytes);
std::size_t hash_bytes_from(const Arguments& arguments,
                            int default_megabytes = xingshen::kDefaultHashMegabytes);

Option weights_option();
// Null for the built-in weights.
std::shared_ptr<const xingshen::Network> network_from(const Arguments& arguments);

Option no_book_option();
Option no_tables_option();
// Whether the book and the tables may be used.
std::vector<Option> knowledge_options();
// Those, and the engine with its threads, memory and weights.
std::vector<Option> analyser_options();
xingshen::AnalyserOptions analyser_options_from(const Arguments& arguments);
// With live progress on standard error. `game` must outlive the request.
xingshen::AnalysisRequest request_from(const Arguments& arguments, const xingshen::Game& game,
                                       double default_seconds);

}  // namespace kiansom::cli
