#include "search/common/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include "engine/common/error.h"

namespace kiansom {
namespace {

constexpr std::size_t kLongestChildLine = 1 << 16;

bool has_exited(pid_t process) {
  siginfo_t info{};
  // It is left unreaped, so that its number still names its group.
  return waitid(P_PID, process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

}  // namespace

ChildProcess::ChildProcess(std::vector<std::string> command) {
  const Message cannot_run = phrase("cannot run {program}", command[0]);
  // Pipes, since a program cannot open a socket as /dev/stdout.
  std::array input = {-1, -1};
  std::array output = {-1, -1};
  if (pipe2(input.data(), O_CLOEXEC) != 0 || pipe2(output.data(), O_CLOEXEC) != 0) {
    const std::error_code error = last_system_error();
    for (const int end : input) close(end);
    throw SystemFailure(error, cannot_run);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output[1], STDOUT_FILENO);
  // In a group of its own it is spared our Ctrl-C, and can be ended with its helpers.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  const int error = posix_spawnp(&process_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(output[1]);
  if (error != 0) {
    for (const int end : {input[0], input[1], output[0]}) close(end);
    throw InputError(within(cannot_run, system_reason({error, std::generic_category()})));
  }
  childs_input_ = input[0];
  to_child_ = input[1];
  from_child_ = output[0];
  fcntl(to_child_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  constexpr double kSecondsToLeave = 0.2;
  await_exit(Control().for_at_most(kSecondsToLeave));
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(childs_input_);
  close(from_child_);
}

void ChildProcess::await_exit(const Control& control) {
  send_more();
  unsent_.clear();
  if (to_child_ >= 0) close(std::exchange(to_child_, -1));
  // Its last words are read, lest it wait for room to say them.
  while (!has_exited(process_) && !control.stopped()) {
    if (!receive_more()) poll(nullptr, 0, 1);
    unread_.clear();
  }
}

void ChildProcess::write_line(const std::string& line) const {
  if (to_child_ >= 0) unsent_ += line + "\n";
  send_more();
}

void ChildProcess::send_more() const {
  if (unsent_.empty()) return;
  const ssize_t size = write(to_child_, unsent_.data(), unsent_.size());
  if (size > 0) unsent_.erase(0, size);
}

bool ChildProcess::receive_more() {
  constexpr int kMillisecondsToWait = 50;
  std::array ends = {pollfd{.fd = from_child_, .events = POLLIN},
                     pollfd{.fd = unsent_.empty() ? -1 : to_child_, .events = POLLOUT}};
  poll(ends.data(), ends.size(), kMillisecondsToWait);
  send_more();
  if (ends[0].revents == 0) return true;
  std::array<char, 4096> block{};
  const ssize_t size = read(from_child_, block.data(), block.size());
  for (const char byte : std::string_view(block.data(), std::max<ssize_t>(size, 0))) {
    if (std::exchange(after_return_, byte == '\r') && byte == '\n') continue;
    unread_ += byte == '\r' ? '\n' : byte;
  }
  return size > 0;
}

ChildProcess::Reading ChildProcess::read_line(std::string& line) {
  if (unread_.find('\n') == std::string::npos) {
    unread_.resize(std::min(unread_.size(), kLongestChildLine));
    if (!receive_more()) {
      if (unread_.empty()) return Reading::kClosed;
      unread_ += '\n';
    }
  }
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) return Reading::kNothingYet;
  line = unread_.substr(0, std::min(end, kLongestChildLine));
  unread_.erase(0, end + 1);
  return Reading::kLine;
}

}  // namespace kiansom
