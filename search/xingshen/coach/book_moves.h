#pragma once

#include "search/xingshen/analysis/practical_play.h"
#include "search/xingshen/proof/book.h"

namespace kiansom::xingshen {

// What a book alone proves about moves. Both arguments must outlive it.
inline KnownMoves book_moves(const Rules& rules, const Book& book) {
  return {rules, [&book](const Position& position) { return book.find(position).value(); }};
}

}  // namespace kiansom::xingshen
