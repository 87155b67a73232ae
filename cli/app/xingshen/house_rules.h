// Rule sets for people: what to call one, and its choices as a form.
#pragma once

#include "cli/app/common/fields.h"
#include "cli/app/common/json.h"
#include "cli/app/common/voice.h"
#include "engine/xingshen/rules.h"

namespace kiansom::cli {

// What stands before "rules". A changed copy of a built-in set is never called by its name alone.
Message rules_title(const xingshen::Rules& rules);

// Each choice that is not the standard one.
Json rule_differences_json(const xingshen::Rules& rules, const Voice& say);

// The route `rules`. Each option of each choice comes with its line of a rule file, so that a form
// makes a file by joining lines.
Json rule_form_json(const Fields& fields, const Voice& say);

}  // namespace kiansom::cli
