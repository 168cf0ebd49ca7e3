#include "settings/stored_settings.h"

#include "evaluate/pool.h"
#include "llm/model.h"
#include "support/files.h"
#include "support/json.h"
#include "support/limits.h"

#include <algorithm>

#include <QSaveFile>

namespace warpsmith::ui {
namespace {

namespace fs = std::filesystem;

constexpr int formatVersion = 1;
constexpr const char* fileName = "settings.json";

bool isUsable(const RunSettings::Agent& agent) {
    try {
        llm::parseEndpoint(agent.model, agent.baseUrl);
        return true;
    } catch (const Error&) {
        return false;
    }
}

StoredSettings parse(const std::string& text) {
    const std::optional<Json> json = parseJson(text);
    if (!json || !json->is_object()) {
        fail("it is not a JSON object");
    }
    if (json->at("version") > formatVersion) {
        fail("a newer Warpsmith wrote it");
    }
    StoredSettings settings{.defaultModel = json->value("default_model", -1),
                            .keyOrigins = json->value("keys_in_keychain", std::set<std::string>()),
                            .python = json->value("python", "")};
    for (const Json& model : json->value("models", Json::array())) {
        settings.models.push_back({model.at("model"), model.value("base_url", ""),
                                   std::max(model.value("input_price", 0.0), 0.0),
                                   std::max(model.value("output_price", 0.0), 0.0)});
    }
    const WorkerOptions worker{.device = json->value("device", "auto"),
                               .moreDevices =
                                   json->value("more_devices", std::vector<std::string>())};
    workerNames(worker);
    settings.devices = deviceNames(worker);
    if (settings.defaultModel < 0 || settings.defaultModel >= std::ssize(settings.models)) {
        settings.defaultModel = -1;
    }
    return settings;
}

} // namespace

StoredSettings StoredSettings::read(const fs::path& folder) {
    if (std::error_code ignored; folder.empty() || !fs::exists(folder / fileName, ignored)) {
        return {};
    }
    try {
        return parse(readText(folder / fileName, limits::taskFileBytes));
    } catch (const std::exception& error) {
        return {.problem =
                    fmt::format("{} is neither used nor changed: {}; repair it or move it away",
                                (folder / fileName).string(), error.what())};
    }
}

void StoredSettings::write(const fs::path& folder) const {
    if (!problem.empty()) {
        throw Error(problem);
    }
    if (folder.empty()) {
        return;
    }
    Json json{{"version", formatVersion},
              {"models", Json::array()},
              {"default_model", defaultModel},
              {"keys_in_keychain", keyOrigins},
              {"device", devices.front()},
              {"more_devices", std::vector(devices.begin() + 1, devices.end())},
              {"python", python}};
    for (const RunSettings::Agent& agent : models) {
        json["models"].push_back({{"model", agent.model},
                                  {"base_url", llm::withoutCredentials(agent.baseUrl)},
                                  {"input_price", agent.inputPrice},
                                  {"output_price", agent.outputPrice}});
    }
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    QSaveFile file(QString::fromStdString(folder / fileName));
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(QByteArray::fromStdString(dumpJson(json, 2) + "\n")) < 0 || !file.commit()) {
        fail("cannot write {}: {}", (folder / fileName).string(), file.errorString().toStdString());
    }
}

std::vector<RunSettings::Agent> StoredSettings::usableModels() const {
    std::vector<RunSettings::Agent> usable;
    std::ranges::copy_if(models, std::back_inserter(usable), isUsable);
    return usable;
}

std::optional<RunSettings::Agent> StoredSettings::modelForNewStudies() const {
    const bool chosen = defaultModel >= 0 && isUsable(models.at(defaultModel));
    return chosen ? std::optional(models[defaultModel]) : std::nullopt;
}

} // namespace warpsmith::ui
