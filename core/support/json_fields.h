#pragma once

#include "support/error.h"
#include "support/json.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

// A struct lists its fields once, in a function template that takes either visitor:
//
//     template <typename Visit> void fields(const Visit& visit, auto& timing) {
//         visit("median_us", timing.medianUs);
//     }
namespace warpsmith {

struct WriteField {
    Json& out;

    template <typename T>
    void operator()(const char* key, const T& value) const {
        out[key] = value;
    }
};

/// Whether the whole numbers in a T can hold those of `in`. The library casts without looking.
template <typename T>
bool fitsIn(const Json& in) {
    if constexpr (std::is_integral_v<T> && sizeof(T) > 1) {
        if (in.is_number_float()) {
            const double number = in.get<double>();
            return number >= static_cast<double>(std::numeric_limits<T>::min()) &&
                   number < std::ldexp(1.0, std::numeric_limits<T>::digits);
        }
        return in.is_number_unsigned()
                   ? std::in_range<T>(in.get<std::uint64_t>())
                   : !in.is_number() || std::in_range<T>(in.get<std::int64_t>());
    } else if constexpr (!std::is_same_v<T, Json> && requires(T list) {
                             list.begin();
                             typename T::value_type;
                         }) {
        return !in.is_array() || std::ranges::all_of(in, fitsIn<typename T::value_type>);
    } else if constexpr (requires(T optional) { optional.has_value(); }) {
        return fitsIn<typename T::value_type>(in);
    } else {
        return true;
    }
}

/// As `in.get<T>()`, but throws an Error for a number that does not fit.
template <typename T>
T readValue(const Json& in, std::string_view name) {
    if (!fitsIn<T>(in)) {
        fail("the number in \"{}\" is out of range", name);
    }
    return in.get<T>();
}

/// Leaves a field at its default when the key is missing or null.
struct ReadField {
    const Json& in;

    template <typename T>
    void operator()(const char* key, T& value) const {
        if (const auto found = in.find(key); found != in.end() && !found->is_null()) {
            value = readValue<T>(*found, key);
        }
    }
};

/// The enumerator whose name, in declaration order, is `in`.
template <typename Enum>
Enum enumFromJson(const Json& in, std::span<const std::string_view> names) {
    const auto found = std::ranges::find(names, in.get<std::string>());
    if (found == names.end()) {
        fail("unknown value {}; it may come from a newer Warpsmith", dumpJson(in));
    }
    return static_cast<Enum>(found - names.begin());
}

} // namespace warpsmith
