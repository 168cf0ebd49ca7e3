#include "builtin/analysis/dense.h"

#include <algorithm>

#include <fmt/core.h>

namespace warpsmith::builtin {
namespace {

constexpr int mostParts = 16;

Poly baseOf(const Launch& launch, const Access& access) {
    return access.root != nullptr ? launch.device.value(access.root->identifier) : Poly();
}

std::optional<int> partAt(const Poly& base, const Poly& length) {
    for (int part = 0; part < mostParts; ++part) {
        if (base == Poly::symbol(bufferSymbol(base)) + length * Poly(part)) {
            return part;
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<std::vector<Digit>> denseOrder(std::vector<Digit> digits, const Poly& address,
                                             const Poly& base) {
    std::vector<Digit> ordered;
    Poly sum = base;
    Poly stride(1);
    while (!digits.empty()) {
        const auto next = std::ranges::find(digits, stride, &Digit::stride);
        if (next == digits.end()) {
            return std::nullopt;
        }
        sum = sum + next->value * stride;
        stride = stride * next->extent;
        ordered.push_back(*next);
        digits.erase(next);
    }
    return sum == address ? std::optional(ordered) : std::nullopt;
}

Poly lengthOf(const std::vector<Digit>& digits) {
    return digits.back().stride * digits.back().extent;
}

std::vector<Digit> axisDigits(const Launch& launch, const Domain& domain, const Poly& address) {
    std::vector<Digit> digits;
    for (const Axis& axis : domain.axes) {
        digits.push_back({launch.device.value(axis.index->identifier), axis.extent(launch),
                          address.difference(axisSymbol("threadIdx", axis.thread)), axis.index,
                          &axis});
    }
    for (int along = 0; along < 3; ++along) {
        const std::string symbol = axisSymbol("blockIdx", along);
        if (std::ranges::count(domain.axes, along, &Axis::grid) == 0 &&
            launch.grid[along] != Poly(1)) {
            digits.push_back(
                {Poly::symbol(symbol), launch.grid[along], address.difference(symbol)});
        }
    }
    return digits;
}

Carving::Carving(const Program& program) : program_(program) {
    std::set<std::string> cut;
    std::set<std::string> whole;
    for (const Kernel& kernel : program.kernels()) {
        const auto domain = domainOf(program, kernel);
        for (const Launch& launch : kernel.launches) {
            for (const Access& access : accessesOf(program, kernel, launch)) {
                const std::string buffer = bufferSymbol(access.address);
                const Poly base = baseOf(launch, access);
                const auto digits = domain && access.exact
                                        ? denseOrder(axisDigits(launch, *domain, access.address),
                                                     access.address, base)
                                        : std::nullopt;
                const Poly length = digits ? lengthOf(*digits) : Poly();
                const auto part = digits ? partAt(base, length) : std::nullopt;
                if (!part || lengths_.try_emplace(buffer, length).first->second != length) {
                    whole.insert(buffer);
                } else if (*part > 0) {
                    cut.insert(buffer);
                }
            }
        }
    }
    std::erase_if(lengths_, [&](const auto& entry) {
        return whole.contains(entry.first) || !cut.contains(entry.first);
    });
}

Poly Carving::within(const Poly& base, const Poly& address) const {
    const auto length = lengths_.find(bufferSymbol(base));
    const auto part = length != lengths_.end() ? partAt(base, length->second) : std::nullopt;
    if (!part) {
        return address;
    }
    // As for an allocation, `@` says that nobody sees it afterwards.
    const Argument* argument = program_.bufferOf(base);
    const bool scratch = argument != nullptr && argument->role == Role::Scratch;
    return address - base +
           Poly::symbol(fmt::format("{}{}{}", length->first, scratch ? '@' : '/', *part));
}

std::vector<Access> Carving::accessesAt(const Kernel& kernel, const Launch& launch) const {
    std::vector<Access> accesses = accessesOf(program_, kernel, launch);
    for (Access& access : accesses) {
        access.address = within(baseOf(launch, access), access.address);
    }
    return accesses;
}

} // namespace warpsmith::builtin
