#include "ui/bundle.h"

#include "support/folders.h"
#include "support/installation.h"

#include <memory>

#include <QCoreApplication>
#include <fontconfig/fontconfig.h>

namespace warpsmith::ui {
namespace {

void useFonts(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!exists(file, ignored) || !environmentValue("FONTCONFIG_FILE").empty()) {
        return;
    }
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config(FcConfigCreate(),
                                                                       FcConfigDestroy);
    const auto* name = reinterpret_cast<const FcChar8*>(file.c_str());
    if (config && FcConfigParseAndLoad(config.get(), name, FcTrue) == FcTrue) {
        FcConfigSetCurrent(config.get());
    }
}

} // namespace

void useBundledParts() {
    const std::filesystem::path plugins = privateFolder() / "plugins";
    if (std::error_code ignored; is_directory(plugins, ignored)) {
        // These alone, since the system's belong to another Qt.
        QCoreApplication::setLibraryPaths({QString::fromStdString(plugins)});
    }
    useFonts(privateFolder() / "fonts" / "fonts.conf");
}

} // namespace warpsmith::ui
