#include "task/task.h"

#include "support/error.h"
#include "support/text.h"
#include "task/python_source.h"

#include <algorithm>

namespace warpsmith {
namespace {

std::string declaration(const Argument& argument) {
    if (argument.role == Role::Stream) {
        return "cudaStream_t " + argument.name;
    }
    return fmt::format("{}{}{} {}", argument.role == Role::In ? "const " : "",
                       cudaTypeName(argument.type), argument.isBuffer() ? "*" : "", argument.name);
}

} // namespace

std::string Size::label() const {
    std::vector<std::string> parts;
    for (const auto& [name, value] : values) {
        parts.push_back(fmt::format("{}={}", name, value));
    }
    return parts.empty() ? "the fixed size" : join(parts, ", ");
}

std::string Task::text(const std::string& file) const {
    return decodeText(files.at(file));
}

std::string Task::reference() const {
    std::string source = text(referenceFile);
    const auto parts = kind == TaskKind::TritonTests ? splitTritonFile(source) : std::nullopt;
    return parts ? std::string(trim(parts->kernel)) + "\n" : source;
}

std::string Task::signature() const {
    std::vector<std::string> parameters;
    std::ranges::transform(arguments, std::back_inserter(parameters), declaration);
    return fmt::format("extern \"C\" void solve({})", join(parameters, ", "));
}

const Size& Task::profiledSize() const {
    return *std::ranges::max_element(timed, {}, &Size::weight);
}

std::vector<std::int64_t> shapeAt(const Argument& buffer, const Size& size) {
    std::vector<std::int64_t> shape;
    for (const std::string& extent : buffer.shape) {
        shape.push_back(evaluateExpression(extent, size.values));
        if (shape.back() < 0) {
            fail("\"{}\" is {}; an extent cannot be negative", extent, shape.back());
        }
    }
    return shape;
}

std::int64_t elementCount(const Argument& buffer, const Size& size) {
    std::int64_t count = 1;
    for (const std::int64_t extent : shapeAt(buffer, size)) {
        if (__builtin_mul_overflow(count, extent, &count)) {
            fail("the number of elements overflows 64 bits; use smaller sizes");
        }
    }
    return count;
}

double numberAt(const Number& number, const Size& size) {
    if (const auto* expression = std::get_if<std::string>(&number)) {
        return static_cast<double>(evaluateExpression(*expression, size.values));
    }
    return std::get<double>(number);
}

std::string dataFileAt(const Argument& buffer, const Size& size) {
    std::string file = buffer.file;
    for (const auto& [name, value] : size.values) {
        file = replaceAll(file, fmt::format("{{{}}}", name), std::to_string(value));
    }
    return file;
}

} // namespace warpsmith
