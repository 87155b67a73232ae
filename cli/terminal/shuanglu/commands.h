#pragma once

#include "cli/terminal/common/command.h"

namespace kiansom::cli::shuanglu {

// The group `kiansom shuanglu`.
Command commands();

// Its members that have files of their own.
void run_play(const Arguments& arguments);
void run_review(const Arguments& arguments);
void run_train(const Arguments& arguments);

// For a command that has failed with `cause`: throws a better InputError if one of its files is of
// another kind or game. With `lone_record`, VARIANT stands for a record.
void refuse_wrong_files(const Arguments& arguments, const std::string& cause, bool lone_record);

}  // namespace kiansom::cli::shuanglu
