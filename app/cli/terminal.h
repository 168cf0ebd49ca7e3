#pragma once

#include "support/file_descriptor.h"
#include "support/limits.h"

#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace warpsmith::cli {

/// `text` with whatever could steer a terminal, or reorder what it shows, written as an escape.
/// Line ends and tabs stay.
std::string harmless(std::string_view text);

// Text from models, candidates and studies passes through these, so they all make it harmless.
void print(std::string_view text);     ///< To standard output.
void printNote(std::string_view text); ///< To standard error.
void printError(std::string_view message);
void printJson(const nlohmann::json& value);

/// The bytes as they are, to standard output.
void printExactly(std::string_view bytes);

/// Rows as lines with their columns lined up. `align` has an 'l' or an 'r' for each column.
std::string table(const std::vector<std::vector<std::string>>& rows, std::string_view align);

/// The path `word` as a shell must be given it.
std::string shellQuoted(std::string_view word);

/// A line of standard input without its end; empty at the end of input. Throws Cancelled.
std::optional<std::string> readLine(const std::stop_token& stop,
                                    std::size_t limit = limits::sourceBytes);

/// All of standard input. Throws an Error past `limit` bytes, or Cancelled.
std::string readInput(std::size_t limit, const std::stop_token& stop);

/// Turns the first SIGINT or SIGTERM into a stop request. A second one ends the program at once.
class InterruptWatcher {
public:
    InterruptWatcher();
    ~InterruptWatcher();

    std::stop_token token() const { return source_.get_token(); }

private:
    std::stop_source source_;
    FileDescriptor readEnd_;
    FileDescriptor writeEnd_;
    std::jthread thread_;
};

} // namespace warpsmith::cli
