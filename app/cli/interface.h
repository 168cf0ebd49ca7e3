#pragma once

#include "support/json.h"

#include <cstdio>

#include <CLI/CLI.hpp>

namespace warpsmith::cli {

/// What `--help` shows of a program and its commands, as data.
inline Json describeInterface(const CLI::App& app) {
    Json options = Json::array();
    for (const CLI::Option* option : app.get_options()) {
        if (option->get_group().empty()) {
            continue;
        }
        options.push_back({{"name", option->get_name(true)},
                           {"short", option->get_snames()},
                           {"long", option->get_lnames()},
                           {"takes_value", option->get_items_expected_max() > 0},
                           {"repeats", option->get_expected_max() > 1},
                           {"required", option->get_required()},
                           {"type", option->get_type_name()},
                           {"default", option->get_default_str()},
                           {"group", option->get_group()},
                           {"help", option->get_description()}});
    }
    Json commands = Json::array();
    for (const CLI::App* command : app.get_subcommands({})) {
        if (!command->get_group().empty()) {
            commands.push_back(describeInterface(*command));
        }
    }
    return {{"name", app.get_name()},
            {"help", app.get_description()},
            {"footer", app.get_footer()},
            {"options", options},
            {"commands", commands}};
}

/// Adds the hidden flag from whose answer the build writes the manual pages and the shells'
/// completions, so that they cannot differ from the program.
inline void offerInterface(CLI::App& app) {
    const auto answer = [&app] {
        std::puts(dumpJson(describeInterface(app)).c_str());
        throw CLI::Success();
    };
    app.add_flag_callback("--describe-interface", answer)->group("");
}

} // namespace warpsmith::cli
