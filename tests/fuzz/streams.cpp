// The body of a model service's response, in each of the three protocols.

#include "llm/dialect.h"
#include "llm/loopback_model.h"
#include "support/json.h"
#include "support/text.h"
#include "targets.h"

namespace warpsmith::fuzz {
namespace {

using namespace llm;

constexpr std::string_view secret = "sk-0123456789abcdef";

struct Client {
    Service service{.model = "m"};
    Request request{.prompt = "Go", .schema = "{}"};
    Scrubber scrubber{{std::string(secret)}};
    std::unique_ptr<Dialect> ollama; ///< Made once, because it begins by asking a server.

    Client() {
        const testing::LoopbackModel server;
        service.url = Url::parse(server.origin()).value();
        ollama = ollamaDialect(service, request, {}, {});
    }
};

const Client& client() {
    static const Client one;
    return one;
}

std::string checkedCause(const Failure& failure) {
    std::string cause = causeOf(failure, client().service, client().scrubber);
    require(oneLine(validUtf8(cause)) == cause, "a cause is one line of UTF-8");
    require(!contains(cause, secret), "no cause shows the key");
    return cause;
}

struct Reading {
    std::string text;
    std::string rest; ///< All else that the caller learns.

    bool operator==(const Reading&) const = default;
};

Reading read(Dialect& dialect, const std::vector<std::string_view>& pieces) {
    std::array<std::string, 2> heard;
    const StreamListener listener{
        .onText = [&](std::string_view part, bool reasoning) { heard[reasoning ? 1 : 0] += part; }};
    ReplyBuilder builder(client().scrubber, listener);
    EventReader reader(dialect.framing(),
                       [&](const Event& event) { dialect.read(event, builder); });
    for (const std::string_view piece : pieces) {
        reader.feed(piece);
    }
    reader.finish();
    const std::string cause = builder.failure ? checkedCause(*builder.failure) : "";
    const Reply reply = builder.take();
    require(heard[0] == reply.text && heard[1] == reply.reasoning, "the listener hears the reply");
    require(!contains(reply.text, secret) && !contains(reply.reasoning, secret),
            "no reply shows the key");
    const Usage usage = reply.usage.value_or(Usage{});
    require(usage.inputTokens >= 0 && usage.outputTokens >= 0, "no count of tokens is negative");
    return {reply.text,
            fmt::format("{} {} {} {} {} {}", reply.reasoning, cause, builder.ended,
                        static_cast<int>(reply.finish), usage.inputTokens, usage.outputTokens)};
}

void checkErrorBody(Dialect& dialect, std::string_view body) {
    const Failure failure = failureFromBody(body, 400);
    checkedCause(failure);
    for (int changes = 0; dialect.adapt(failure); ++changes) {
        require(changes < 8, "a service cannot make the client ask again for ever");
        require(parseJson(dialect.httpRequest().body).has_value(), "a changed request is JSON");
    }
}

/// Any text that a model writes must arrive, in however many events it travels.
void checkDelivery(std::string_view input) {
    const std::string words = "Answer: " + validUtf8(input.substr(0, 100));
    const std::string half = shorten(words, words.size() / 2);
    std::string stream;
    for (const std::string& part : {half, words}) {
        stream += fmt::format(R"(data: {{"choices": [{{"delta": {{"content": {}}}}}]}})"
                              "\r\n\r\n",
                              dumpJson(part));
    }
    require(read(*openAiDialect(client().service, client().request), piecesOf(stream)).text ==
                client().scrubber.scrub(half + words),
            "a streamed text arrives whole");
}

} // namespace

void streams(std::string_view input) {
    for (const auto make : {openAiDialect, anthropicDialect}) {
        const auto fresh = [&] { return make(client().service, client().request); };
        require(read(*fresh(), {input}) == read(*fresh(), piecesOf(input)),
                "a stream of events reads the same however it is cut");
        checkErrorBody(*fresh(), input);
    }
    require(read(*client().ollama, {input}) == read(*client().ollama, piecesOf(input)),
            "a stream of lines reads the same however it is cut");
    checkDelivery(input);
}

} // namespace warpsmith::fuzz
