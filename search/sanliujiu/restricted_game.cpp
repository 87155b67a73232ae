#include "search/sanliujiu/restricted_game.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>
#include <cmath>

namespace kiansom::sanliujiu {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

// At some weights: what each plan loses against its seat's mix, and how that varies with the
// weights. Losses are per throw that moves, or else a profile in which nobody moves would have
// none.
struct Losses {
  VectorXd weights;
  VectorXd losses;
  MatrixXd slopes;
};

class RestrictedGame {
 public:
  RestrictedGame(const PlanBook& book, const Phase& phase, const Stakes& stakes,
                 const Profile& profile)
      : seats_(book.rules().seat_count()),
        size_(static_cast<int>(profile.size())),
        worths_(seats_, stakes.front().size()),
        pair_gains_(size_, size_),
        seat_gains_(seats_, size_),
        moving_(size_) {
    for (int i = 0; i < size_; ++i) first_[profile[i].seat + 1] = i + 1;
    for (int seat = 0; seat < seats_; ++seat) scale_worths(seat, stakes[seat]);

    std::array<int, kMaxSeats> joint{};
    std::copy_n(first_.begin(), seats_, joint.begin());
    for (int seat = 0; seat < seats_;) {
      JointPlan plans{};
      for (int i = 0; i < seats_; ++i) plans[i] = &book[profile[joint[i]].plan];
      const int outcome = outcome_of(book.rules(), phase, plans);
      if (stakes.front()[outcome]) {
        joints_.insert(joints_.end(), joint.begin(), joint.begin() + seats_);
        joints_.push_back(outcome);
      }
      for (seat = 0; seat < seats_ && ++joint[seat] == first_[seat + 1]; ++seat) {
        joint[seat] = first_[seat];
      }
    }
  }

  // Puts `at.weights` on the simplices and fills in the rest. False where play all but stands
  // still.
  bool linearise(Losses& at) {
    constexpr double kLeastMoving = 1e-4;
    VectorXd& x = at.weights;
    for (int seat = 0; seat < seats_; ++seat) {
      auto own = x.segment(first_[seat], count(seat));
      own = own.cwiseMax(0);
      if (!(own.sum() > 0)) return false;
      own /= own.sum();
    }
    std::array<double, kMaxSeats> values{};
    const double moving = mean_worths(x, values);
    if (moving < kLeastMoving) return false;
    sum_gains(x, values);

    at.losses.resize(size_);
    at.slopes.resize(size_, size_);
    for (int seat = 0; seat < seats_; ++seat) {
      for (int a = first_[seat]; a < first_[seat + 1]; ++a) {
        at.losses[a] = -seat_gains_(seat, a) / moving;
        for (int b = 0; b < size_; ++b) {
          at.slopes(a, b) = (moving_[a] * seat_gains_(seat, b) / moving - pair_gains_(a, b) -
                             at.losses[a] * moving_[b]) /
                            moving;
        }
      }
    }
    return true;
  }

 private:
  [[nodiscard]] int count(int seat) const { return first_[seat + 1] - first_[seat]; }

  // Scaling a seat's worths changes no equilibrium, and keeps the equations of one size.
  void scale_worths(int seat, const Worths& worths) {
    constexpr double kRange = 3;
    constexpr double kNegligible = 1e-9;
    double low = 1e300;
    double high = -1e300;
    for (const std::optional<double>& worth : worths) {
      low = std::min(low, worth.value_or(low));
      high = std::max(high, worth.value_or(high));
    }
    for (int outcome = 0; outcome < std::ssize(worths); ++outcome) {
      const double above = worths[outcome].value_or(low) - low;
      worths_(seat, outcome) = high - low > kNegligible ? kRange * above / (high - low) : 0;
    }
  }

  // Returns the chance that the throw moves.
  double mean_worths(const VectorXd& x, std::array<double, kMaxSeats>& values) const {
    double moving = 0;
    for (auto joint = joints_.begin(); joint != joints_.end(); joint += seats_ + 1) {
      double weight = 1;
      for (int seat = 0; seat < seats_; ++seat) weight *= x[joint[seat]];
      moving += weight;
      for (int seat = 0; seat < seats_; ++seat)
        values[seat] += weight * worths_(seat, joint[seats_]);
    }
    for (int seat = 0; seat < seats_ && moving > 0; ++seat) values[seat] /= moving;
    return moving;
  }

  void sum_gains(const VectorXd& x, const std::array<double, kMaxSeats>& values) {
    pair_gains_.setZero();
    moving_.setZero();
    for (auto joint = joints_.begin(); joint != joints_.end(); joint += seats_ + 1) {
      std::array<double, kMaxSeats + 1> after;  // the product of the weights from a seat on
      after[seats_] = 1;
      for (int i = seats_ - 1; i >= 0; --i) after[i] = after[i + 1] * x[joint[i]];
      double before = 1;
      for (int i = 0; i < seats_; before *= x[joint[i++]]) {
        moving_[joint[i]] += before * after[i + 1];
        double between = before;
        for (int j = i + 1; j < seats_; between *= x[joint[j++]]) {
          const double others = between * after[j + 1];
          pair_gains_(joint[i], joint[j]) += others * (worths_(i, joint[seats_]) - values[i]);
          pair_gains_(joint[j], joint[i]) += others * (worths_(j, joint[seats_]) - values[j]);
        }
      }
    }
    seat_gains_.setZero();
    for (int seat = 0; seat < seats_; ++seat) {
      const int other = seat == 0 ? 1 : 0;
      for (int a = first_[seat]; a < first_[seat + 1]; ++a) {
        for (int b = 0; b < size_; ++b) seat_gains_(seat, b) += x[a] * pair_gains_(a, b);
        for (int b = first_[other]; b < first_[other + 1]; ++b) {
          seat_gains_(seat, a) += pair_gains_(a, b) * x[b];
        }
      }
    }
  }

  int seats_;
  int size_;
  std::array<int, kMaxSeats + 1> first_{};  // each seat's first plan
  MatrixXd worths_;                         // by seat and outcome
  std::vector<int> joints_;  // for each joint plan that moves: the seats' plans, then the outcome
  MatrixXd pair_gains_;      // to the owner of plan a, when it plays a and another seat plays b
  MatrixXd seat_gains_;      // to a seat, when plan b is played by whoever owns it
  VectorXd moving_;          // the chance that the throw moves, when plan a is played
};

// Fischer and Burmeister's equations, which say that each plan has no weight or no loss.
struct Complementarity {
  bool evaluate(RestrictedGame& game) {
    if (!game.linearise(at)) return false;
    residual.resize(at.weights.size());
    jacobian = at.slopes;
    for (int a = 0; a < residual.size(); ++a) {
      const double weight = at.weights[a];
      const double loss = at.losses[a];
      const double radius = std::sqrt(weight * weight + loss * loss) + 1e-300;
      residual[a] = weight + loss - radius;
      jacobian.row(a) *= 1 - loss / radius;
      jacobian(a, a) += 1 - weight / radius;
    }
    error = residual.norm();
    return true;
  }

  Losses at;
  VectorXd residual;
  MatrixXd jacobian;
  double error = 0;
};

// The equilibria of games in which each seat also earns t times the logarithm of each of its
// weights. They form a curve from even weights, for large t, to an equilibrium of the game itself.
// A point is the logarithms of the weights, then that of t. The curve may turn back, so it is
// followed by length.
class BarrierPath {
 public:
  BarrierPath(RestrictedGame& game, const Profile& profile)
      : game_(game),
        size_(static_cast<int>(profile.size())),
        counts_(size_),
        point_(size_ + 1),
        tangent_(-VectorXd::Unit(size_ + 1, size_)),
        matrix_(size_ + 1, size_ + 1),
        residual_(size_ + 1) {
    for (int a = 0; a < size_; ++a) {
      counts_[a] = static_cast<double>(shares_of(profile, profile[a].seat).size());
      point_[a] = -std::log(counts_[a]);
    }
    point_[size_] = 1;
  }

  void follow(const Control& control) {
    constexpr int kMaxSteps = 400;
    constexpr double kEnd = -15;
    double length = 1;
    for (int step = 0; step < kMaxSteps && length > 1e-4 && point_[size_] > kEnd; ++step) {
      if (control.stopped()) return;
      const int corrections = advance(length);
      length *= corrections == 0 ? 0.4 : corrections <= 3 ? 1.6 : 1;
    }
  }

  [[nodiscard]] double weight(int plan) const { return std::exp(point_[plan]); }

 private:
  // Steps along the tangent, and back onto the curve by Newton's method. Returns the number of
  // corrections, or 0 if the step was too long.
  int advance(double length) {
    constexpr int kMaxCorrections = 6;
    VectorXd trial = point_ + length * tangent_;
    for (int corrections = 1; corrections <= kMaxCorrections && evaluate(trial); ++corrections) {
      lu_.compute(matrix_);
      const VectorXd correction = lu_.solve(residual_);
      if (!(correction.lpNorm<Eigen::Infinity>() < 1)) break;
      trial -= correction;
      if (residual_.lpNorm<Eigen::Infinity>() > 0.01) continue;
      const VectorXd tangent = lu_.solve(VectorXd::Unit(size_ + 1, size_).eval()).normalized();
      if (tangent.dot(tangent_) < 0.8) break;  // it may have jumped to another part of the curve
      point_ = trial;
      tangent_ = tangent;
      return corrections;
    }
    return 0;
  }

  // The equations are weight x (loss / t + the seat's number of plans) = 1.
  bool evaluate(VectorXd& point) {
    at_.weights = point.head(size_).array().exp();
    if (!game_.linearise(at_)) return false;
    const double t = std::exp(point[size_]);
    for (int a = 0; a < size_; ++a) {
      const double weight = at_.weights[a];
      point[a] = std::log(weight);
      residual_[a] = weight * (at_.losses[a] / t + counts_[a]) - 1;
      for (int b = 0; b < size_; ++b)
        matrix_(a, b) = weight * at_.slopes(a, b) * at_.weights[b] / t;
      matrix_(a, a) += residual_[a] + 1;
      matrix_(a, size_) = -weight * at_.losses[a] / t;
    }
    matrix_.row(size_) = tangent_;
    residual_[size_] = 0;
    return true;
  }

  RestrictedGame& game_;
  int size_;
  VectorXd counts_;
  VectorXd point_;
  VectorXd tangent_;
  MatrixXd matrix_;
  VectorXd residual_;
  Losses at_;
  Eigen::PartialPivLU<MatrixXd> lu_;
};

}  // namespace

bool settle_weights(const PlanBook& book, const Phase& phase, const Stakes& stakes,
                    Profile& profile) {
  constexpr int kMaxIterations = 60;
  constexpr int kPatience = 6;  // iterations in which the error must halve
  constexpr double kSettled = 1e-9;
  const int size = static_cast<int>(profile.size());
  RestrictedGame game(book, phase, stakes, profile);
  Complementarity now{.at = {.weights = VectorXd(size)}};
  MatrixXd same_seat(size, size);  // keeps each seat's weights adding up to 1
  for (int a = 0; a < size; ++a) {
    now.at.weights[a] = profile[a].weight;
    for (int b = 0; b < size; ++b) same_seat(a, b) = profile[a].seat == profile[b].seat ? 1 : 0;
  }
  if (!now.evaluate(game)) return false;

  Complementarity next;
  MatrixXd normal;
  double damping = 0.1;
  double milestone = now.error;
  for (int iteration = 1; iteration <= kMaxIterations && now.error > kSettled; ++iteration) {
    normal = now.jacobian.transpose().lazyProduct(now.jacobian) + same_seat;
    normal.diagonal().array() += damping * now.error * std::min(1.0, 10 * now.error) + 1e-14;
    next.at.weights =
        now.at.weights - normal.llt().solve(now.jacobian.transpose().lazyProduct(now.residual));
    if (next.evaluate(game) && next.error < now.error) {
      std::swap(now, next);
      damping /= 3;
    } else {
      damping *= 8;
    }
    if (iteration % kPatience != 0) continue;
    if (now.error > milestone / 2) break;
    milestone = now.error;
  }
  for (int a = 0; a < size; ++a) profile[a].weight = now.at.weights[a];
  return now.error < 100 * kSettled;
}

void trace_weights(const PlanBook& book, const Phase& phase, const Stakes& stakes, Profile& profile,
                   const Control& control) {
  RestrictedGame game(book, phase, stakes, profile);
  BarrierPath path(game, profile);
  path.follow(control);
  for (int a = 0; a < std::ssize(profile); ++a) profile[a].weight = path.weight(a);
  if (!control.stopped()) settle_weights(book, phase, stakes, profile);
}

}  // namespace kiansom::sanliujiu
