#include "session/preferences.h"

#include <QSettings>

namespace warpsmith::ui {
namespace {

constexpr int formatVersion = 1;
constexpr int mostRecentStudies = 12;

QStringList themeNames() {
    return {"system", "light", "dark"};
}

} // namespace

Preferences::Preferences(const std::filesystem::path& folder) {
    if (!folder.empty()) {
        settings_ = std::make_unique<QSettings>(QString::fromStdString(folder / fileName),
                                                QSettings::IniFormat);
    }
    newer_ = value("version").toInt() > formatVersion;
    if (newer_) {
        settings_.reset();
    }
}

Preferences::~Preferences() = default;

QVariant Preferences::value(const QString& key) const {
    return settings_ ? settings_->value(key) : QVariant();
}

void Preferences::setValue(const QString& key, const QVariant& value) {
    if (settings_) {
        settings_->setValue("version", formatVersion);
        settings_->setValue(key, value);
    }
}

Theme Preferences::theme() const {
    const qsizetype index = themeNames().indexOf(value("theme").toString());
    return index < 0 ? Theme::System : static_cast<Theme>(index);
}

void Preferences::setTheme(Theme theme) {
    setValue("theme", themeNames().at(static_cast<int>(theme)));
}

QString Preferences::reviewerName() const {
    return value("reviewerName").toString();
}

void Preferences::setReviewerName(const QString& name) {
    setValue("reviewerName", name);
}

QByteArray Preferences::layout(const QString& name) const {
    return value("layout/" + name).toByteArray();
}

void Preferences::setLayout(const QString& name, const QByteArray& state) {
    setValue("layout/" + name, state);
}

QStringList Preferences::recentStudies() const {
    return value("recent").toStringList();
}

void Preferences::addRecentStudy(const QString& path) {
    QStringList paths = recentStudies();
    if (paths.value(0) != path) {
        paths.removeAll(path);
        paths.prepend(path);
        setValue("recent", paths.mid(0, mostRecentStudies));
    }
}

} // namespace warpsmith::ui
