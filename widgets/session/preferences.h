#pragma once

#include "common/appearance.h"

#include <filesystem>
#include <memory>

#include <QStringList>

class QSettings;

namespace warpsmith::ui {

/// What the window remembers from one launch to the next. It is the user's, and no study's.
class Preferences {
public:
    /// With no folder, or a file of a newer format in it, nothing is read or written.
    explicit Preferences(const std::filesystem::path& folder);
    Preferences(const Preferences&) = delete;
    Preferences& operator=(const Preferences&) = delete;
    ~Preferences();

    static constexpr const char* fileName = "window.ini";

    bool areOfNewerFormat() const { return newer_; }

    Theme theme() const;
    void setTheme(Theme theme);

    QString reviewerName() const; ///< The author of the user's notes.
    void setReviewerName(const QString& name);

    /// What Qt saves of a window or a splitter; empty if there is none.
    QByteArray layout(const QString& name) const;
    void setLayout(const QString& name, const QByteArray& state);

    QStringList recentStudies() const; ///< The latest first.
    void addRecentStudy(const QString& path);

private:
    QVariant value(const QString& key) const;
    void setValue(const QString& key, const QVariant& value);

    std::unique_ptr<QSettings> settings_;
    bool newer_ = false;
};

} // namespace warpsmith::ui
