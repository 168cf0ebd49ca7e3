#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace warpsmith {

/// Shows damage to the contents of a row, which SQLite does not notice. Each step can be undone,
/// so damage within one word always changes it. It is no signature, and is part of the format.
class Checksum {
public:
    Checksum& add(std::string_view bytes) {
        mix(bytes.size());
        for (; bytes.size() >= wordBytes; bytes.remove_prefix(wordBytes)) {
            std::uint64_t word = 0;
            std::memcpy(&word, bytes.data(), wordBytes);
            mix(word);
        }
        for (const char byte : bytes) {
            mix(static_cast<unsigned char>(byte));
        }
        return *this;
    }

    Checksum& add(double number) {
        mix(std::bit_cast<std::uint64_t>(number + 0.0)); // SQLite drops the sign of a zero.
        return *this;
    }

    std::int64_t value() const { return static_cast<std::int64_t>(sum_); }

private:
    static_assert(std::endian::native == std::endian::little);
    static constexpr std::size_t wordBytes = 8;

    void mix(std::uint64_t word) { sum_ = std::rotl((sum_ ^ word) * 0x9E3779B97F4A7C15, 29); }

    std::uint64_t sum_ = 1;
};

inline std::int64_t eventChecksum(double time, double workedSeconds, std::string_view kind,
                                  std::string_view body) {
    return Checksum().add(time).add(workedSeconds).add(kind).add(body).value();
}

} // namespace warpsmith
