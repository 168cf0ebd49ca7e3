#include "session/drafts.h"

#include "common/background.h"
#include "support/error.h"

#include <mutex>

#include <QCryptographicHash>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace warpsmith::ui {
namespace {

constexpr int formatVersion = 1;
constexpr int saveDelayMs = 300;

QStringList kindNames() {
    return {"source", "edit", "veto", "reply", "note", "hint"};
}

QJsonObject objectIn(const std::filesystem::path& file) {
    QFile source(file);
    const bool readable = !file.empty() && source.open(QIODevice::ReadOnly);
    return readable ? QJsonDocument::fromJson(source.readAll()).object() : QJsonObject();
}

void writeDrafts(const std::filesystem::path& path, const DraftTexts& texts) {
    if (objectIn(path).value("version").toInt() > formatVersion) {
        fail("{} holds the drafts of a newer Warpsmith; open the study with that one, or delete "
             "the file",
             path.string());
    }
    QJsonArray drafts;
    for (const auto& [of, text] : texts) {
        drafts << QJsonObject{{"kind", kindNames().at(static_cast<int>(of.first))},
                              {"number", of.second},
                              {"text", QString::fromStdString(text)}};
    }
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    QSaveFile file(QString::fromStdString(path));
    if (file.open(QIODevice::WriteOnly)) {
        file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
        file.write(QJsonDocument({{"version", formatVersion}, {"drafts", drafts}}).toJson());
    }
    if (!file.isOpen() || !file.commit()) {
        fail("{}: {}", path.string(), file.errorString().toStdString());
    }
}

} // namespace

std::filesystem::path draftsFile(const std::filesystem::path& folder,
                                 const std::string& pathOrName) {
    if (folder.empty()) {
        return {};
    }
    std::error_code missing; // Then it is a bundled task's name.
    const std::string path = std::filesystem::canonical(pathOrName, missing);
    const QByteArray hash = QCryptographicHash::hash(
        QByteArray::fromStdString(missing ? pathOrName : path), QCryptographicHash::Sha256);
    return folder / "drafts" / (hash.toHex().left(32).toStdString() + ".json");
}

DraftTexts readDrafts(const std::filesystem::path& file) {
    const QJsonObject stored = objectIn(file);
    DraftTexts texts;
    for (const auto& each : stored["drafts"].toArray()) {
        const QJsonObject draft = each.toObject();
        const qsizetype kind = kindNames().indexOf(draft["kind"].toString());
        const int number = draft["number"].toInt(-1);
        if (stored["version"] == formatVersion && kind >= 0 && number >= 0) {
            texts[{static_cast<DraftKind>(kind), number}] = draft["text"].toString().toStdString();
        }
    }
    return texts;
}

/// Saves run on any thread and in any order, so an older one must not undo a newer.
struct Drafts::Disk {
    std::mutex mutex;
    int lastSave = 0;
    std::filesystem::path written; ///< The file that holds the drafts now, if any.

    void save(int number, const std::filesystem::path& file, const DraftTexts& texts) {
        const std::scoped_lock lock(mutex);
        if (number < lastSave) {
            return;
        }
        lastSave = number;
        const std::filesystem::path wanted = texts.empty() ? std::filesystem::path() : file;
        if (!wanted.empty()) {
            writeDrafts(wanted, texts);
        }
        if (std::error_code ignored; written != wanted) {
            std::filesystem::remove(std::exchange(written, wanted), ignored);
        }
    }
};

Drafts::Drafts(std::filesystem::path file, DraftTexts recovered, Background& background)
    : file_(std::move(file)), texts_(std::move(recovered)), background_(background),
      disk_(std::make_shared<Disk>()) {
    if (!texts_.empty()) {
        disk_->written = file_;
    }
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &Drafts::save);
}

Drafts::~Drafts() {
    background_.run([disk = disk_, number = ++saves_] { disk->save(number, {}, {}); });
}

std::map<int, std::string> Drafts::of(DraftKind kind) const {
    std::map<int, std::string> found;
    for (const auto& [key, text] : texts_) {
        if (key.first == kind) {
            found[key.second] = text;
        }
    }
    return found;
}

void Drafts::keep(DraftKind kind, int number, std::string text) {
    texts_[{kind, number}] = std::move(text);
    saveSoon();
}

void Drafts::drop(DraftKind kind, int number) {
    if (texts_.erase({kind, number}) > 0) {
        saveSoon();
    }
}

void Drafts::moveTo(std::filesystem::path file) {
    file_ = std::move(file);
    saveSoon();
}

void Drafts::saveSoon() {
    if (!file_.empty() && !timer_.isActive()) {
        timer_.start(saveDelayMs);
    }
}

void Drafts::save() {
    background_.run(
        this,
        [disk = disk_, number = ++saves_, file = file_, texts = texts_]() -> Background::Delivery {
            disk->save(number, file, texts);
            return [] {};
        },
        [this](const QString& message) {
            if (!std::exchange(complained_, true)) {
                emit problem(tr("What you type will not survive a crash: %1").arg(message));
            }
        });
}

} // namespace warpsmith::ui
