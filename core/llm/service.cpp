#include "llm/service.h"

#include "llm/keys.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace warpsmith::llm {
namespace {

struct ProtocolFacts {
    Protocol protocol;
    std::string_view name;
    const char* defaultUrl;
    const char* urlVariable;
    const char* keyVariable;
};

constexpr std::array protocols{
    ProtocolFacts{Protocol::OpenAi, "openai", "https://api.openai.com/v1", "OPENAI_BASE_URL",
                  "OPENAI_API_KEY"},
    ProtocolFacts{Protocol::Anthropic, "anthropic", "https://api.anthropic.com",
                  "ANTHROPIC_BASE_URL", "ANTHROPIC_API_KEY"},
    ProtocolFacts{Protocol::Ollama, "ollama", "http://127.0.0.1:11434", "OLLAMA_HOST",
                  "OLLAMA_API_KEY"},
};

struct Provider {
    std::string_view host;
    const char* keyVariable;
    const char* limitField = "max_tokens";
    bool takesSchema = true;
};

constexpr std::array providers{
    Provider{"api.openai.com", "OPENAI_API_KEY", "max_completion_tokens"},
    Provider{"api.anthropic.com", "ANTHROPIC_API_KEY"},
    Provider{"openrouter.ai", "OPENROUTER_API_KEY"},
    // DeepSeek has only a JSON mode without a schema, in which replies can come back empty.
    Provider{"api.deepseek.com", "DEEPSEEK_API_KEY", "max_tokens", false},
    Provider{"generativelanguage.googleapis.com", "GEMINI_API_KEY"},
    Provider{"ollama.com", "OLLAMA_API_KEY"},
};

constexpr const char* ownKey = "WARPSMITH_API_KEY";
constexpr const char* anthropicToken = "ANTHROPIC_AUTH_TOKEN";
constexpr const char* llamaKey = "LLAMA_API_KEY";
constexpr const char* vllmKey = "VLLM_API_KEY";

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? std::string(trim(value)) : "";
}

/// Ollama's own tools let the scheme, the host and the port be left out.
std::string completeOllamaHost(std::string text) {
    if (text == "ollama.com") {
        return "https://ollama.com";
    }
    if (contains(text, "://")) {
        return text;
    }
    if (text.starts_with(':')) {
        text.insert(0, "127.0.0.1");
    }
    const std::size_t end = std::min(text.find('/'), text.size());
    const std::size_t colon = text.rfind(':', end);
    if (colon == std::string::npos || text[end - 1] == ']') {
        text.insert(end, ":11434");
    }
    return "http://" + text;
}

std::optional<Url> parseBase(Protocol protocol, const std::string& text) {
    if (text.empty()) {
        return std::nullopt;
    }
    return Url::parse(protocol == Protocol::Ollama ? completeOllamaHost(text) : text);
}

Url baseOf(const Endpoint& endpoint, const ProtocolFacts& facts) {
    const std::string given(trim(endpoint.baseUrl));
    const std::string text = given.empty() ? environment(facts.urlVariable) : given;
    const auto url = parseBase(facts.protocol, text.empty() ? facts.defaultUrl : text);
    if (!url) {
        fail("{} '{}' is not an http:// or https:// URL; write one such as {}",
             given.empty() ? facts.urlVariable : "the base URL",
             shorten(oneLine(withoutCredentials(text)), 200), facts.defaultUrl);
    }
    return *url;
}

/// The variables whose keys may go to `url`, best first. A provider's key goes to that provider,
/// or to the address that the user put beside it in the environment, and nowhere else.
std::vector<const char*> keyVariables(const Url& url, const ProtocolFacts& facts,
                                      const Provider* provider) {
    std::vector<const char*> names;
    if (provider != nullptr) {
        names.push_back(provider->keyVariable);
    }
    const auto paired = parseBase(facts.protocol, environment(facts.urlVariable));
    const bool isPaired = paired && paired->origin() == url.origin();
    if (isPaired) {
        names.push_back(facts.keyVariable);
    }
    if (facts.protocol == Protocol::Anthropic && (isPaired || url.host == "api.anthropic.com")) {
        names.push_back(anthropicToken);
    }
    if (provider == nullptr) {
        names.push_back(ownKey);
    }
    if (url.isLoopback() && facts.protocol != Protocol::Ollama) {
        names.push_back(url.port == "8000" ? vllmKey : llamaKey);
    }
    return names;
}

} // namespace

Endpoint parseEndpoint(std::string_view spec, std::string baseUrl) {
    const std::size_t colon = spec.find(':');
    const auto facts = std::ranges::find(protocols, spec.substr(0, colon), &ProtocolFacts::name);
    if (facts == protocols.end()) {
        fail("unknown model '{}'; use builtin, manual, openai:NAME, anthropic:NAME or ollama:NAME",
             shorten(oneLine(spec), 100));
    }
    const auto name = colon == std::string_view::npos ? "" : trim(spec.substr(colon + 1));
    if (name.empty()) {
        fail("the model's name is missing; write {}:NAME", facts->name);
    }
    Endpoint endpoint{facts->protocol, std::string(name), std::move(baseUrl)};
    if (!endpoint.baseUrl.empty()) {
        baseOf(endpoint, *facts); // Refuse a faulty URL now, not at the first request.
    }
    return endpoint;
}

Service resolveService(const Endpoint& endpoint) {
    const auto& facts = *std::ranges::find(protocols, endpoint.protocol, &ProtocolFacts::protocol);
    Service service{endpoint.protocol, endpoint.model, baseOf(endpoint, facts)};

    const auto found = std::ranges::find(providers, service.url.host, &Provider::host);
    const Provider* provider = found == providers.end() ? nullptr : &*found;
    if (provider != nullptr) {
        if (service.url.scheme != "https") {
            fail("{} would send your key unencrypted; begin the base URL with https://",
                 service.url.shown());
        }
        service.keyRequired = true;
        service.limitField = provider->limitField;
        service.takesSchema = provider->takesSchema;
    }

    const auto names = keyVariables(service.url, facts, provider);
    const auto set =
        std::ranges::find_if(names, [](const char* name) { return !environment(name).empty(); });
    service.keyVariable = set == names.end() ? names.front() : *set;
    service.key = environment(service.keyVariable.c_str());
    if (service.key.empty()) {
        service.key = lentKey(service.url.origin());
        service.keyIsLent = !service.key.empty();
    }
    return service;
}

std::vector<std::string> Service::headers() const {
    std::vector<std::string> lines;
    const bool anthropic = protocol == Protocol::Anthropic;
    if (!key.empty()) {
        const bool bearer = !anthropic || keyVariable == anthropicToken;
        lines.push_back((bearer ? "Authorization: Bearer " : "x-api-key: ") + key);
    }
    if (anthropic) {
        lines.emplace_back("anthropic-version: 2023-06-01");
    }
    return lines;
}

std::string Service::keyPlace() const {
    return keyIsLent ? "the window's settings" : keyVariable;
}

void checkKey(const Service& service) {
    if (service.keyRequired && service.key.empty()) {
        fail("{} needs a key; set {} (only the window reads the keychain), or use --model manual "
             "or --model builtin, which need none",
             service.url.host, service.keyVariable);
    }
    if (std::ranges::any_of(service.key, [](unsigned char c) { return c < ' ' || c > '~'; })) {
        fail("{} holds a line break or another character that no key has; copy the key again",
             service.keyIsLent ? "the key in " + service.keyPlace() : service.keyVariable);
    }
}

std::vector<std::string> secretsAround(const Service& service) {
    std::vector<std::string> secrets = service.url.credentials();
    for (const Provider& provider : providers) {
        secrets.push_back(environment(provider.keyVariable));
    }
    for (const char* name : {ownKey, anthropicToken, llamaKey, vllmKey}) {
        secrets.push_back(environment(name));
    }
    std::ranges::move(lentKeys(), std::back_inserter(secrets));
    return secrets;
}

Access describeAccess(const Endpoint& endpoint) {
    const Service service = resolveService(endpoint);
    return {service.url.shown(), service.keyVariable, !service.key.empty(),
            service.keyRequired, service.keyIsLent,   service.url.origin()};
}

std::string withoutCredentials(std::string_view baseUrl) {
    baseUrl = trim(baseUrl);
    if (const auto url = Url::parse(baseUrl)) {
        return url->shown();
    }
    // Not a whole URL, so cut out everything that could be a login or a query.
    const std::string_view address = baseUrl.substr(baseUrl.rfind('@') + 1);
    return std::string(address.substr(0, address.find_first_of("?#")));
}

} // namespace warpsmith::llm
