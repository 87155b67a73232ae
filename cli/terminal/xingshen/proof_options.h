// What the commands that prove have in common.
#pragma once

#include <memory>
#include <string>

#include "cli/terminal/common/arguments.h"
#include "engine/xingshen/game.h"
#include "search/xingshen/proof/book.h"
#include "search/xingshen/tables/table_job.h"
#include "search/xingshen/tree/analysis.h"

namespace kiansom::cli {

inline constexpr int kProofHashMegabytes = 1024;
// That, or less for a proof so short that touching so much memory would be most of its time.
int usual_proof_megabytes(const xingshen::Game& game);

// The command's Control, in which --time counts from the first stage of the work for all of them.
Control proof_control(const Arguments& arguments);

// Fails for work that was stopped, and that is kept.
void require_finished(bool finished);

// From the file that the option or operand `source` names, or else the built-in one.
xingshen::Book book_from(const Arguments& arguments, const std::string& source,
                         const xingshen::Rules& rules);

// Builds the job's tables, saying first what they need, and with the last of them the value map.
xingshen::JobReport build_tables_and_map(const xingshen::Rules& rules,
                                         const xingshen::TableJob& job);

Option from_nothing_option();
// Before a proof: builds the tables with --from-nothing, and unless --time is short of it, derives
// the value map that whole tables from an earlier release lack.
void prepare_tables(const Arguments& arguments, const xingshen::Game& game);
// --weights; or with --from-nothing, those of a house rule, trained once and kept with its tables.
std::shared_ptr<const xingshen::Network> proof_network_from(const Arguments& arguments,
                                                            const xingshen::Game& game);

// One line on what is only estimated and how to prove it; empty if nothing is.
std::string estimates_text(const Arguments& arguments, const xingshen::Game& game,
                           const xingshen::Analysis& analysis);

}  // namespace kiansom::cli
