#pragma once

#include <cstdint>
#include <optional>

#include "engine/xingshen/position.h"

namespace kiansom::xingshen {

// What has been proven about a position: answers to "does the side to move win?" and "does the
// other side win?". A draw is two noes.
class Proof {
 public:
  static constexpr int kBits = 4;

  constexpr Proof() = default;
  constexpr explicit Proof(std::uint8_t bits) : bits_(bits) {}

  static constexpr Proof answer(bool about_mover, bool wins) {
    const int yes = about_mover ? kMoverWins | kWaiterDoesNot : kWaiterWins | kMoverDoesNot;
    return Proof(static_cast<std::uint8_t>(wins          ? yes
                                           : about_mover ? kMoverDoesNot
                                                         : kWaiterDoesNot));
  }
  static constexpr Proof of(Value value) {
    return answer(true, value == Value::kWin) | answer(false, value == Value::kLoss);
  }

  [[nodiscard]] constexpr std::optional<bool> wins(bool about_mover) const {
    if ((bits_ & (about_mover ? kMoverWins : kWaiterWins)) != 0) return true;
    if ((bits_ & (about_mover ? kMoverDoesNot : kWaiterDoesNot)) != 0) return false;
    return std::nullopt;
  }
  [[nodiscard]] constexpr std::optional<Value> value() const {
    for (const Value value : {Value::kWin, Value::kDraw, Value::kLoss}) {
      if (*this == of(value)) return value;
    }
    return std::nullopt;
  }

  // True if it gives both answers to one question, or has both sides win.
  [[nodiscard]] constexpr bool contradicts_itself() const {
    const auto both = [&](int one, int another) {
      return (bits_ & (one | another)) == (one | another);
    };
    return both(kMoverWins, kMoverDoesNot) || both(kWaiterWins, kWaiterDoesNot) ||
           both(kMoverWins, kWaiterWins);
  }

  [[nodiscard]] constexpr std::uint8_t bits() const { return bits_; }
  constexpr Proof operator|(Proof more) const { return Proof(bits_ | more.bits_); }
  constexpr bool operator==(const Proof&) const = default;

 private:
  static constexpr std::uint8_t kMoverWins = 1;
  static constexpr std::uint8_t kMoverDoesNot = 2;
  static constexpr std::uint8_t kWaiterWins = 4;
  static constexpr std::uint8_t kWaiterDoesNot = 8;

  std::uint8_t bits_ = 0;
};

// A position's whole canonical key, its proof and what that cost, in one word. Entries sort by key.
class ProofEntry {
 public:
  constexpr ProofEntry() = default;
  // `effort` is the number of binary digits in the count of nodes searched.
  constexpr ProofEntry(PositionKey key, Proof proof, int effort)
      : bits_((key << kEffortBits | static_cast<std::uint64_t>(effort)) << Proof::kBits |
              proof.bits()) {}

  [[nodiscard]] constexpr PositionKey key() const { return bits_ >> (kEffortBits + Proof::kBits); }
  [[nodiscard]] constexpr int effort() const {
    return static_cast<int>(bits_ >> Proof::kBits & 63);
  }
  [[nodiscard]] constexpr Proof proof() const { return Proof(bits_ & 15); }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }

  [[nodiscard]] constexpr ProofEntry merged(ProofEntry other) const {
    return {key(), proof() | other.proof(), std::max(effort(), other.effort())};
  }

 private:
  static constexpr int kEffortBits = 6;
  static_assert(kKeyBits + kEffortBits + Proof::kBits <= 64);

  std::uint64_t bits_ = 0;
};

}  // namespace kiansom::xingshen
