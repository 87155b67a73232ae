#include "search/xingshen/proof/certificate.h"

#include <fmt/format.h>

#include <map>

#include "engine/common/error.h"
#include "engine/xingshen/moves.h"
#include "engine/xingshen/notation.h"
#include "search/xingshen/eval/network.h"

namespace kiansom::xingshen {
namespace {

// One of each set of twins, with what is claimed of it.
using Claims = std::map<PositionKey, Proof>;

std::string_view claim_text(Proof proof) {
  if (const std::optional<Value> value = proof.value()) return value_name(*value);
  return proof.wins(true) == false ? "not-win" : "not-loss";
}

class Certifier {
 public:
  Certifier(Solver& solver, const Rules& rules, const Control& control)
      : solver_(solver), rules_(rules), control_(control.part()) {}

  // Adds to `after` what the claim rests on. False if it was stopped.
  bool support(const Position& position, Proof claim, Claims& after) {
    return std::ranges::all_of(std::array{Side::kBlack, Side::kWhite}, [&](Side hero) {
      const std::optional<bool> wins = claim.wins(position.side == hero);
      // That one side wins is the whole claim; that the other does not follows.
      if (!wins || claim.wins(position.side != hero) == true) return true;
      std::vector<Position> children;
      for (const Move move : legal_moves(rules_, position))
        children.push_back(play(rules_, position, move));
      if (*wins == (position.side == hero) && !keep_one(children, hero, *wins, after)) return false;
      for (const Position& child : children) {
        if (final_value(rules_, child)) continue;
        Proof& proof = after[key(child)];
        proof = proof | Proof::answer(child.side == hero, *wins);
      }
      return true;
    });
  }

  [[nodiscard]] PositionKey key(const Position& position) const {
    return canonical_key(position, rules_.symmetries());
  }

 private:
  // Leaves one child that has the answer `wins`: if it can, one that is claimed or known already.
  bool keep_one(std::vector<Position>& children, Side hero, bool wins, const Claims& after) {
    const auto rank = [&](const Position& child) {
      const auto says_so = [&](Proof proof) { return proof.wins(child.side == hero) == wins; };
      const auto claimed = after.find(key(child));
      return std::tuple(claimed == after.end() || !says_so(claimed->second),
                        !says_so(solver_.known(child)),
                        Network::builtin(rules_).evaluate(rules_, child));
    };
    while (!children.empty()) {
      // A search that fails may still have settled other children.
      const auto best = std::ranges::min_element(children, {}, rank);
      const std::optional<bool> answer = solver_.wins(*best, hero, {}, control_);
      if (!answer) return false;
      if (answer == wins) {
        children = {*best};
        return true;
      }
      children.erase(best);
    }
    throw TableError(phrase("no move bears out a claim, so a proof or a table is wrong"));
  }

  Solver& solver_;
  const Rules& rules_;
  Control control_;
};

}  // namespace

std::optional<Certificate> certify(Solver& solver, const Rules& rules, const Position& position,
                                   int plies, const Control& control) {
  const std::optional<Value> value = solver.value(position, {}, control);
  if (!value) return std::nullopt;
  Certificate certificate{*value,
                          fmt::format("kiansom certificate 1\nrules {:06x}\n", rules.signature())};
  Certifier certifier(solver, rules, control);
  Claims claims = {{certifier.key(position), Proof::of(*value)}};
  for (int ply = 0; !claims.empty(); ++ply) {
    Claims after;
    double done = 0;
    for (const auto& [key, claim] : claims) {
      const Position here = ply == 0 ? position : position_of(key);
      const bool is_late = here.placements_left() <= kMostEmptyForTheReferee;
      const bool assumed = !is_late && ply >= plies;
      certificate.text += fmt::format("{} {}{}\n", position_text(here), claim_text(claim),
                                      assumed ? " assumed" : "");
      certificate.assumed += assumed ? 1 : 0;
      if (++certificate.claims + after.size() > kMaxCertificateClaims)
        throw bad_input("a certificate holds at most {limit} claims; ask for fewer plies",
                        fmt::group_digits(kMaxCertificateClaims));
      control.report(phrase("ply {ply}", ply), done++, static_cast<double>(claims.size()));
      if (control.stopped()) return std::nullopt;
      if (!is_late && !assumed && !certifier.support(here, claim, after)) return std::nullopt;
    }
    claims = std::move(after);
  }
  return certificate;
}

}  // namespace kiansom::xingshen
