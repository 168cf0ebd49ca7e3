#include "llm/model.h"

#include "llm/dialect.h"
#include "support/sleep.h"

namespace warpsmith::llm {
namespace {

std::unique_ptr<Dialect> dialectFor(const Service& service, const Request& request,
                                    const Patience& patience, const std::stop_token& stop) {
    switch (service.protocol) {
    case Protocol::Anthropic:
        return anthropicDialect(service, request);
    case Protocol::Ollama:
        return ollamaDialect(service, request, patience, stop);
    case Protocol::OpenAi:
        break;
    }
    return openAiDialect(service, request);
}

/// Sends the request once. Afterwards `reply` is either whole or has a failure.
HttpResponse attempt(Dialect& dialect, ReplyBuilder& reply, const Patience& patience,
                     const std::stop_token& stop) {
    EventReader reader(dialect.framing(), [&](const Event& event) { dialect.read(event, reply); });
    const BodySink sink = [&](std::string_view bytes) {
        reader.feed(bytes);
        return !reply.ended && !reply.failure;
    };
    HttpResponse response = send(dialect.httpRequest(), sink, patience, stop);
    if (response.fault.empty()) {
        reader.finish();
    }
    if (!reply.failure && !reply.ended && !reply.finish) {
        reply.failure = failureFromResponse(response);
    }
    return response;
}

} // namespace

Reply complete(const Endpoint& endpoint, const Request& request, const StreamListener& listener,
               const std::stop_token& stop, const Patience& patience) {
    const Service service = resolveService(endpoint);
    checkKey(service);
    const Scrubber scrubber(secretsAround(service));
    const auto dialect = dialectFor(service, request, patience, stop);

    for (int retries = 0;;) {
        ReplyBuilder reply(scrubber, listener);
        const HttpResponse response = attempt(*dialect, reply, patience, stop);
        if (!reply.failure) {
            return reply.take();
        }
        const Failure& failure = *reply.failure;
        std::string cause = causeOf(failure, service, scrubber);
        std::optional<double> seconds = 0;
        if (const auto change = dialect->adapt(failure)) {
            cause += "; asking again " + *change;
        } else {
            seconds = retryDelay(failure, response, service.protocol, patience, retries++);
        }
        if (!seconds) {
            const std::string message = cause + "; " + cureFor(failure, response, service);
            if (failure.kind == Failure::Kind::Overflow) {
                throw ContextOverflow(message);
            }
            throw Error(message);
        }
        if (listener.onRetry) {
            listener.onRetry(cause, *seconds);
        }
        sleepFor(*seconds, stop);
    }
}

} // namespace warpsmith::llm
