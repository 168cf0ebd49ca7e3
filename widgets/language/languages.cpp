#include "language/languages.h"

#include "support/error.h"
#include "support/installation.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibraryInfo>
#include <QSaveFile>
#include <QTranslator>

namespace warpsmith::ui {
namespace {

constexpr QLatin1String english("en");
constexpr QLatin1String filePrefix("warpsmith_");

/// Not among the resources, which a build leaves as they are.
QString folder() {
    return QString::fromStdString(programPath("../share/warpsmith-translations"));
}

QString choiceFile(const std::filesystem::path& stateFolder) {
    return QString::fromStdString(stateFolder / "language");
}

} // namespace

QStringList languageCodes() {
    QStringList codes{english};
    for (const QFileInfo& file : QDir(folder()).entryInfoList({filePrefix + "*.qm"})) {
        codes << file.baseName().mid(filePrefix.size());
    }
    codes.removeDuplicates();
    return codes;
}

QString languageFor(const QStringList& preferred) {
    const QStringList codes = languageCodes();
    for (const QString& name : preferred) {
        const QLocale wanted(name);
        for (const QString& code : codes) {
            const QLocale offered(code);
            if (offered.language() == wanted.language() && offered.script() == wanted.script()) {
                return code;
            }
        }
    }
    return english;
}

QString languageName(const QString& code) {
    //: The name of your language, in that language. Say so if a model made the translation.
    constexpr const char* name = QT_TRANSLATE_NOOP("Language", "English");
    QTranslator translator;
    const bool loaded = code != english && translator.load(filePrefix + code, folder());
    const QString own = loaded ? translator.translate("Language", name) : QString();
    return !own.isEmpty() ? own : (code == english ? name : QLocale(code).nativeLanguageName());
}

QString savedLanguage(const std::filesystem::path& stateFolder) {
    QFile file(choiceFile(stateFolder));
    if (stateFolder.empty() || !file.open(QIODevice::ReadOnly)) {
        return {};
    }
    const QString code = QString::fromUtf8(file.read(64)).trimmed();
    return languageCodes().contains(code) ? code : QString();
}

bool saveLanguage(const std::filesystem::path& stateFolder, const QString& code) {
    QSaveFile file(choiceFile(stateFolder));
    return !stateFolder.empty() && QDir().mkpath(QString::fromStdString(stateFolder)) &&
           file.open(QIODevice::WriteOnly) && file.write(code.toUtf8() + '\n') > 0 && file.commit();
}

Translation::Translation(const QString& code) {
    const QString chosen = code.isEmpty() ? languageFor() : code;
    if (!languageCodes().contains(chosen)) {
        fail("the window does not speak '{}'; choose one of: {}", chosen.toStdString(),
             languageCodes().join(", ").toStdString());
    }
    const QString qt = QLibraryInfo::path(QLibraryInfo::TranslationsPath);
    for (const auto& [name, place] : {std::pair(QString("qtbase_"), qt),
                                      {QString("qscintilla_"), qt},
                                      {QString(filePrefix), folder()}}) {
        auto translator = std::make_unique<QTranslator>();
        if (translator->load(name + chosen, folder()) || translator->load(name + chosen, place)) {
            QCoreApplication::installTranslator(translator.get());
            translators_.push_back(std::move(translator));
        }
    }
    // Lists and dates follow the language. Measurements keep their decimal point, beside which a
    // point between thousands would mislead.
    QLocale locale(chosen);
    if (locale.language() == formerLocale_.language()) {
        locale = formerLocale_;
    }
    if (locale.groupSeparator() == u'.') {
        locale.setNumberOptions(QLocale::OmitGroupSeparator);
    }
    QLocale::setDefault(locale);
}

Translation::~Translation() {
    QLocale::setDefault(formerLocale_);
}

} // namespace warpsmith::ui
