// A proof written out for someone else to check. docs/formats.md describes the file, and
// scripts/referee/referee.cpp checks it.
#pragma once

#include <cstdint>
#include <string>

#include "search/xingshen/proof/solver.h"

namespace kiansom::xingshen {

// The referee proves a claim with so few points empty by its own search.
inline constexpr int kMostEmptyForTheReferee = 7;
inline constexpr std::size_t kMaxCertificateClaims = 5'000'000;

struct Certificate {
  Value value = Value::kDraw;
  std::string text;
  std::uint64_t claims = 0;
  std::uint64_t assumed = 0;
};

// The value of an unfinished placing position, and the claims that it rests on. Those that are
// `plies` plies on, and too early for the referee's search, are marked as assumed. Nothing if it is
// stopped; an InputError past kMaxCertificateClaims.
std::optional<Certificate> certify(Solver& solver, const Rules& rules, const Position& position,
                                   int plies, const Control& control);

}  // namespace kiansom::xingshen
