#include "search/common/child_process.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "engine/common/error.h"

namespace kiansom {

ChildProcess::ChildProcess(std::vector<std::string> command) {
  const Message cannot_run = phrase("cannot run {program}", command[0]);
  // Unlike a pipe, a socket can be written to after its reader's death without a SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    const std::error_code error = last_system_error();
    throw SystemFailure(error, cannot_run);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  // In a group of its own it is spared our Ctrl-C, and can be ended with its helpers.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  const int error = posix_spawnp(&process_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    throw InputError(within(cannot_run, system_reason({error, std::generic_category()})));
  }
  socket_ = ends[0];
}

ChildProcess::~ChildProcess() {
  constexpr int kMillisecondsToLeave = 200;
  shutdown(socket_, SHUT_WR);
  pollfd hangup{.fd = socket_};
  poll(&hangup, 1, kMillisecondsToLeave);
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(socket_);
}

void ChildProcess::write_line(const std::string& line) const {
  const std::string bytes = line + "\n";
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

ChildProcess::Reading ChildProcess::read_line(std::string& line) {
  constexpr int kMillisecondsToWait = 50;
  constexpr std::size_t kLongestLine = 1 << 16;
  if (unread_.find('\n') == std::string::npos) {
    pollfd ready{.fd = socket_, .events = POLLIN};
    if (poll(&ready, 1, kMillisecondsToWait) <= 0) return Reading::kNothingYet;
    std::array<char, 4096> block{};
    const ssize_t size = recv(socket_, block.data(), block.size(), 0);
    if (size <= 0) return Reading::kClosed;
    if (unread_.size() > kLongestLine) unread_.clear();
    unread_.append(block.data(), size);
  }
  const std::size_t end = unread_.find('\n');
  if (end == std::string::npos) return Reading::kNothingYet;
  line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return Reading::kLine;
}

}  // namespace kiansom
