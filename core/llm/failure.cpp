#include "llm/failure.h"

#include "llm/loose_json.h"
#include "llm/scrubber.h"
#include "llm/service.h"
#include "support/text.h"

#include <cctype>
#include <charconv>
#include <cmath>
#include <random>

namespace warpsmith::llm {
namespace {

using Kind = Failure::Kind;

constexpr std::size_t quotedBytes = 500;

template <typename Number>
std::optional<Number> toNumber(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc() && end == text.end() ? std::make_optional(value) : std::nullopt;
}

std::string withoutTags(std::string_view html) {
    std::string text;
    bool inTag = false;
    for (const char letter : html) {
        inTag = inTag || letter == '<';
        text += inTag ? ' ' : letter;
        inTag = inTag && letter != '>';
    }
    return text;
}

std::string messageIn(const Json& error, std::string_view body) {
    if (error.is_string()) {
        return error.get<std::string>();
    }
    for (const char* name : {"message", "detail"}) {
        if (const std::string_view text = textIn(error, name); !text.empty()) {
            // OpenRouter says only "Provider returned error", and keeps the cause aside.
            const std::string_view cause = textIn(member(error, "metadata"), "raw");
            return fmt::format("{}{}{}", text, cause.empty() ? "" : ": ", cause);
        }
    }
    return trim(body).starts_with('<') ? withoutTags(body) : std::string(body);
}

Kind kindOf(const Failure& failure) {
    if (failure.status == 402 ||
        failure.mentions({"insufficient_quota", "credit_balance_exhausted", "spend_limit_exceeded",
                          "usage_limit_exceeded", "enforced_spend_limit_reached", "billing_error",
                          "credit balance is too low", "api usage limits"})) {
        return Kind::Billing;
    }
    if (failure.mentions({"context_length_exceeded", "maximum context length",
                          "exceeds the context window", "prompt is too long",
                          "exceed context limit", "maximum number of tokens allowed",
                          "exceed_context_size_error", "context size has been exceeded",
                          "longer than the context length", "exceeds the context length",
                          "exceeds the available context"})) {
        return Kind::Overflow;
    }
    const int status = failure.status;
    if (status == 0) {
        return failure.mentions({"invalid_request_error", "authentication_error",
                                 "permission_error", "not_found_error", "request_too_large"})
                   ? Kind::Rejected
                   : Kind::Passing;
    }
    const bool passing =
        status == 408 || status == 409 || status == 429 || (status >= 500 && status != 501);
    return passing ? Kind::Passing : Kind::Rejected;
}

/// The wait that the service asks for, in seconds.
std::optional<double> requestedWait(const HttpResponse& response) {
    const auto milliseconds = toNumber<double>(response.header("retry-after-ms"));
    const std::string text = response.header("retry-after");
    auto seconds = milliseconds ? *milliseconds / 1000 : toNumber<double>(text);
    if (!seconds) {
        seconds = secondsUntil(text);
    }
    return seconds && std::isfinite(*seconds) && *seconds > 0 ? seconds : std::nullopt;
}

bool isWorthRetrying(const Failure& failure, const HttpResponse& response) {
    if (failure.kind == Kind::Overflow || failure.kind == Kind::WrongAddress) {
        return false;
    }
    if (failure.kind == Kind::Billing) {
        // OpenRouter: the credit is only tied up in other requests.
        return failure.status == 402 && requestedWait(response);
    }
    const std::string advice = response.succeeded() ? "" : response.header("x-should-retry");
    return advice == "true" || (advice != "false" && failure.kind != Kind::Rejected);
}

std::string cureForRejection(int status, const Service& service) {
    if (status == 401 || status == 403) {
        return service.key.empty() ? "set " + service.keyVariable + " to this service's key"
                                   : "check the key in " + service.keyPlace();
    }
    if (status == 404 || status == 405) {
        switch (service.protocol) {
        case Protocol::OpenAi:
            return "check the model's name and the base URL, which for most servers ends in /v1";
        case Protocol::Anthropic:
            return "check the model's name and the base URL";
        case Protocol::Ollama:
            return fmt::format("check the base URL, or run `ollama pull {}`", service.model);
        }
    }
    return status == 413 ? "shorten the kernel or the task's description"
                         : "check the model's name, or try another model";
}

} // namespace

bool Failure::mentions(std::initializer_list<std::string_view> phrases) const {
    const std::string text = toLower(message + " " + labels);
    return std::ranges::any_of(phrases, [&](auto phrase) { return contains(text, phrase); });
}

std::vector<std::int64_t> Failure::numbers() const {
    std::vector<std::int64_t> found;
    std::string word;
    for (const char letter : message + " ") {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '-' ||
            letter == '_') {
            word += letter;
        } else if (const auto number = toNumber<int>(std::exchange(word, {}))) {
            found.push_back(*number);
        }
    }
    return found;
}

Failure failureFromBody(std::string_view body, int status) {
    const Json parsed = parseLoosely(body);
    const Json& root = firstOf(parsed); // Gemini wraps its errors in an array.
    const Json& holder = root.contains("error") ? root : firstOf(member(root, "choices"));
    const Json& error = holder.contains("error") ? member(holder, "error") : root;

    Failure failure{.message = messageIn(error, body), .status = status};
    failure.labels =
        fmt::format("{} {} {} {}", textIn(error, "type"), textIn(error, "code"),
                    textIn(error, "param"), textIn(member(error, "details"), "error_code"));
    const std::int64_t code = countIn(error, "code").value_or(0);
    if (status == 0 && code >= 400 && code < 600) {
        failure.status = static_cast<int>(code);
    }
    failure.kind = kindOf(failure);
    return failure;
}

Failure failureFromResponse(const HttpResponse& response) {
    if (response.status < 200) {
        return {response.faultIsLasting ? Kind::WrongAddress : Kind::Unreachable, response.fault};
    }
    if (response.succeeded()) {
        return {Kind::Broken, response.fault.empty() ? "the stream ended early" : response.fault};
    }
    if (response.status < 400) {
        return {Kind::WrongAddress,
                fmt::format("it redirects to '{}', and redirects are not followed",
                            withoutCredentials(response.header("location"))),
                response.status};
    }
    return failureFromBody(response.errorBody, response.status);
}

std::optional<double> retryDelay(const Failure& failure, const HttpResponse& response,
                                 Protocol protocol, const Patience& patience, int retry) {
    if (retry >= patience.retries || !isWorthRetrying(failure, response)) {
        return std::nullopt;
    }
    // The same bounds as the providers' own clients.
    if (const auto seconds = requestedWait(response)) {
        if (protocol != Protocol::Anthropic) {
            return *seconds <= 120 ? seconds : std::nullopt;
        }
        if (*seconds <= 60) {
            return seconds;
        }
    }
    std::random_device random;
    const double jitter = std::uniform_real_distribution(0.75, 1.0)(random);
    return std::min(std::ldexp(patience.firstWaitSeconds, retry), patience.longestWaitSeconds) *
           jitter;
}

std::string causeOf(const Failure& failure, const Service& service, const Scrubber& scrubber) {
    const std::string address = service.url.shown();
    std::string what;
    switch (failure.kind) {
    case Kind::Unreachable:
        what = "cannot reach " + address;
        break;
    case Kind::Broken:
        what = fmt::format("the reply from {} broke off", address);
        break;
    case Kind::Overflow:
        what = fmt::format("the prompt does not fit the context window of {}", service.model);
        break;
    case Kind::WrongAddress:
        what = "cannot use " + address;
        break;
    default:
        what = failure.status == 0 ? address + " reported an error"
                                   : fmt::format("{} answered {}", address, failure.status);
    }
    // Scrub before cutting, or the start of a key could be left behind.
    std::string detail = shorten(oneLine(validUtf8(scrubber.scrub(failure.message))), quotedBytes);
    if (detail.ends_with('.')) {
        detail.pop_back();
        detail = std::string(trim(detail));
    }
    return oneLine(scrubber.scrub(what)) + (detail.empty() ? "" : ": " + detail);
}

std::string cureFor(const Failure& failure, const HttpResponse& response, const Service& service) {
    switch (failure.kind) {
    case Kind::Unreachable:
        return service.url.isLoopback() ? "start the model server, or check the base URL"
                                        : "check the network and the base URL";
    case Kind::Rejected:
        return cureForRejection(failure.status, service);
    case Kind::Billing:
        return "add credit or raise the spending limit with the provider";
    case Kind::Overflow:
        return "use a model or a server with a larger window";
    case Kind::WrongAddress:
        return "check the base URL";
    default:
        if (failure.mentions({"more system memory", "out of memory"})) {
            return "free some memory on the server, or use a smaller model";
        }
        const auto seconds = requestedWait(response);
        return seconds ? fmt::format("try again in {:.0f} s", std::ceil(*seconds))
                       : "try again later";
    }
}

} // namespace warpsmith::llm
