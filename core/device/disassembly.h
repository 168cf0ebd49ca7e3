#pragma once

#include "metrics/listing.h"

#include <filesystem>
#include <stop_token>
#include <string_view>

namespace warpsmith {

/// Whether a file in a compiler's line table is the candidate's source, in either language.
bool isCandidateFile(std::string_view path);

/// The functions in PTX, without their declarations and directives.
Listing parsePtxListing(std::string_view ptx);

/// The same for a file. A failure is the listing's problem.
Listing readPtxListing(const std::filesystem::path& ptx);

/// The functions in what `nvdisasm -c -gi` prints.
Listing parseSassListing(std::string_view text);

/// The nvdisasm that WARPSMITH_NVDISASM names, or else the toolkit's, the PATH's or the one that
/// comes with Triton; or empty.
std::filesystem::path findDisassembler();

/// Runs it, confined. A failure is the listing's problem.
Listing disassemble(const std::filesystem::path& cubin, const std::stop_token& stop = {});

} // namespace warpsmith
