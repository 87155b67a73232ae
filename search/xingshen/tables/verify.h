#pragma once

#include "engine/xingshen/rules.h"
#include "search/xingshen/tables/table_job.h"

namespace kiansom::xingshen {

// Recomputes the value and distance of every position in the job's layers from its successors,
// one position at a time with the ordinary move generator, and recounts the summaries. Since a
// win must lead to a smaller distance or a smaller layer, agreement proves the tables right.
// Throws TableError at the first difference.
JobReport verify_tables(const Rules& rules, const TableJob& job);

}  // namespace kiansom::xingshen
