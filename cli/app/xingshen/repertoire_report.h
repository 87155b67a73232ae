// A repertoire, as it is asked for, printed and saved.
#pragma once

#include <string>

#include "cli/app/common/fields.h"
#include "cli/app/common/voice.h"
#include "search/xingshen/coach/repertoire.h"

namespace kiansom::cli {

inline constexpr int kUsualRepertoirePlies = 5;

// From `as`; by default the side to move.
xingshen::Side learner_request(const xingshen::Game& game, const Fields& fields);
// From that, and `plies`.
xingshen::Repertoire repertoire_request(const xingshen::Game& start, const Fields& fields,
                                        xingshen::Analyser& analyser, const Control& control);

// Its size, whether that is the least, and where its proofs end.
Message repertoire_words(const xingshen::Repertoire& repertoire);
std::string repertoire_text(const xingshen::Repertoire& repertoire, const Voice& say);
Json repertoire_json(const xingshen::Repertoire& repertoire, const Voice& say);
// A record file with a game for each line.
std::string repertoire_record(const xingshen::Repertoire& repertoire, const Voice& say);

}  // namespace kiansom::cli
