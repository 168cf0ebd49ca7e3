#include "search/own_services.h"

#include "agents/assignment.h"
#include "llm/model.h"
#include "llm/url.h"
#include "search/own_folder.h"

namespace warpsmith {
namespace {

using Agent = RunSettings::Agent;

constexpr const char* kind = "service";

std::filesystem::path servicesFolder() {
    return ownFolder() / "services";
}

bool isService(const Agent& agent) {
    return agent.model != agents::builtinModel && agent.model != agents::manualModel;
}

std::vector<Agent> agentsWithAddresses(const RunSettings& settings) {
    std::vector<Agent> found{settings.coder, settings.judge, settings.grader};
    std::erase_if(found, [](const Agent& agent) { return agent.baseUrl.empty(); });
    return found;
}

/// Empty if the address cannot be used. The window keeps the address of a model that is no service
/// for one that the user may choose later, so that is looked at too.
std::optional<llm::Access> accessAt(const Agent& agent, const std::string& baseUrl) {
    try {
        return llm::describeAccess(
            llm::parseEndpoint(isService(agent) ? agent.model : "openai:any", baseUrl));
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::set<std::string> originsOf(const RunSettings& settings) {
    std::set<std::string> origins;
    for (const Agent& agent : agentsWithAddresses(settings)) {
        if (const auto access = accessAt(agent, agent.baseUrl)) {
            origins.insert(access->origin);
        }
    }
    return origins;
}

bool needsAgreement(const Agent& agent) {
    const std::optional<llm::Access> access = accessAt(agent, agent.baseUrl);
    if (!access) {
        return true;
    }
    const std::optional<llm::Access> usual = accessAt(agent, {});
    const std::optional<llm::Url> url = llm::Url::parse(access->baseUrl);
    const bool harmless = url && url->isLoopback() && !access->keySet;
    const bool keysOwn =
        access->keyRequired || access->keyIsLent || (usual && usual->origin == access->origin);
    return !harmless && !keysOwn && !isKept(servicesFolder(), kind, access->origin);
}

} // namespace

void vouchForServices(const RunSettings& settings, const RunSettings& before) {
    const std::set<std::string> inherited = originsOf(before);
    for (const std::string& origin : originsOf(settings)) {
        if (!inherited.contains(origin)) {
            keepText(servicesFolder(), kind, origin); // Failing that, the user is asked again.
        }
    }
}

std::set<std::string> strangeAddresses(const RunSettings& settings, const RunFlags& flags) {
    std::set<std::string> addresses;
    for (const Agent& agent : agentsWithAddresses(settings)) {
        const bool given = agent.baseUrl == flags.coder.baseUrl ||
                           agent.baseUrl == flags.judge.baseUrl ||
                           agent.baseUrl == flags.grader.baseUrl;
        if (!given && needsAgreement(agent)) {
            addresses.insert(agent.baseUrl);
        }
    }
    return addresses;
}

std::set<std::string> addressesInUse(const RunSettings& settings,
                                     const std::set<std::string>& addresses) {
    std::set<std::string> used;
    for (const Agent& agent : agentsWithAddresses(settings)) {
        if (isService(agent) && addresses.contains(agent.baseUrl)) {
            used.insert(agent.baseUrl);
        }
    }
    return used;
}

} // namespace warpsmith
