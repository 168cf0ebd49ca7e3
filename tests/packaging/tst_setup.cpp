#include "cli/program.h"
#include "support/folders.h"
#include "support/installation.h"
#include "support/limits.h"
#include "support/process.h"
#include "support/text.h"

#include <QRegularExpression>
#include <QTest>
#include <fmt/format.h>

using namespace warpsmith;
using namespace warpsmith::testing;
namespace fs = std::filesystem;

namespace {

std::string outputOf(const ProcessOptions& options) {
    Process process(options);
    process.wait(Deadline::after(120));
    process.kill();
    return process.output();
}

fs::path written(std::string_view name) {
    return installationPrefix() / "packaging" / "share" / name;
}

/// What bash offers at the end of `line`, in a folder that holds one study.
QStringList offers(const std::string& line) {
    constexpr const char* script = R"sh(source "$0"
        read -ra COMP_WORDS <<<"$1"; [[ $1 == *" " ]] && COMP_WORDS+=("")
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        "_${COMP_WORDS[0]/-/_}" "${COMP_WORDS[0]}" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
        printf '%s\n' "${COMPREPLY[@]}")sh";
    const TemporaryFolder folder;
    writeFile(folder.path() / "my study.warp", "");
    const fs::path file = written("bash-completion/completions") / line.substr(0, line.find(' '));
    return QString::fromStdString(
               outputOf({.command = {"bash", "-c", script, file, line}, .folder = folder.path()}))
        .split(u'\n', Qt::SkipEmptyParts);
}

/// A copy of the programs with no toolkit of its own, as an installation has none.
class Installed {
public:
    Installed() {
        fs::create_directories(place("bin"));
        fs::create_directories(place("share"));
        fs::create_directory_symlink(resourcePath(""), place("share/warpsmith"));
        for (const char* name : {"warpsmith", "warpsmith-worker"}) {
            fs::copy_file(programPath(name), place("bin") / name);
        }
    }

    fs::path place(std::string_view name) const { return folder_.path() / name; }

    fs::path toolkit(std::string_view name, int version) const {
        writeFile(place(name) / "bin" / "nvcc", "");
        writeFile(place(name) / "include" / "cuda_runtime_api.h",
                  fmt::format("#define CUDART_VERSION {}\n", version));
        return place(name);
    }

    /// The part of `warpsmith doctor` about `part`.
    std::string finding(std::string_view part, Environment environment) const {
        environment.insert({{"PATH", "/usr/bin:/bin"}, {"XDG_DATA_HOME", place("data")}});
        const Json report = Json::parse(outputOf(
            {.command = {place("bin/warpsmith"), "doctor", "--device", "emulator", "--json"},
             .environment = environment}));
        for (const Json& check : report.at("checks")) {
            if (check.at("part").get<std::string>() == part) {
                return check.at("detail");
            }
        }
        return {};
    }

private:
    TemporaryFolder folder_;
};

} // namespace

class SetupTest : public QObject {
    Q_OBJECT

private slots:
    void findsTheToolkitThatSetupInstalled() {
        const Installed installed;
        const std::string header = readFile(
            installationPrefix() / "toolkit/include/cuda_runtime_api.h", 8 * limits::mebibyte);
        const int version = QRegularExpression(R"(#define CUDART_VERSION\s+(\d+))")
                                .match(QString::fromStdString(header))
                                .captured(1)
                                .toInt();
        const std::string own = installed.toolkit("data/warpsmith/cuda", version);
        const std::string named = installed.toolkit("named", version);
        const std::string old = installed.toolkit("old", 12000);
        const std::string next = installed.toolkit("next", version + 1000);

        QVERIFY(installed.finding("compiler", {}).ends_with(own));
        QVERIFY(installed.finding("compiler", {{"CUDA_HOME", named}}).ends_with(named));
        QVERIFY(installed.finding("compiler", {{"CUDA_HOME", old}}).ends_with(own));
        QVERIFY(installed.finding("compiler", {{"CUDA_HOME", next}}).ends_with(own));
        QVERIFY(installed.finding("compiler", {{"WARPSMITH_CUDA_HOME", next}}).ends_with(next));
    }

    void findsThePythonThatSetupInstalled() {
        const Installed installed;
        const fs::path python = installed.place("data/warpsmith/python/bin/python");
        fs::create_directories(python.parent_path());
        fs::create_symlink("/usr/bin/python3", python);
        QVERIFY(contains(installed.finding("python", {}), python.string()));
    }

    void aFailedSetupSaysWhyAndLeavesNothing() {
        Program program;
        program.environment.insert("XDG_DATA_HOME", program.path("data").c_str());
        program.environment.insert("PIP_NO_INDEX", "1");
        program.environment.insert("PIP_FIND_LINKS", program.path("").c_str());
        const Outcome outcome = program.run({"setup", "cuda", "--json"});
        QCOMPARE(outcome.status, 2);
        QVERIFY2(contains(outcome.err, "pip could not install"), outcome.err.c_str());
        QVERIFY(outcome.json().contains("error"));
        QVERIFY(fs::is_empty(program.path("data/warpsmith")));
        QVERIFY(contains(program.run({"setup", "fortran"}).err, "cuda,python"));
    }

    void nothingIsLoadedFromTheCurrentFolder() {
        const TemporaryFolder folder;
        writeFile(folder.path() / "libstdc++.so.6", "Not a library.");
        writeFile(folder.path() / "pip.py", "raise SystemExit('Not pip.')");
        for (const char* name :
             {"warpsmith", "warpsmith-ui", "warpsmith-worker", "libwarpsmith-bridge.so"}) {
            const std::string found =
                outputOf({.command = {"ldd", programPath(name)}, .folder = folder.path()});
            QVERIFY2(contains(found, "libstdc++.so.6 => /"), found.c_str());
        }
        ProcessOptions setup{.command = {programPath("warpsmith"), "setup", "cuda"},
                             .folder = folder.path()};
        setup.environment.insert({{"XDG_DATA_HOME", folder.path()}, {"PIP_NO_INDEX", "1"}});
        const std::string said = outputOf(setup);
        QVERIFY2(contains(said, "pip could not install"), said.c_str());
    }

    void bashCompletes_data() {
        QTest::addColumn<QStringList>("expected");
        QTest::newRow("warpsmith rem") << QStringList{"remeasure"};
        QTest::newRow("warpsmith run soft") << QStringList{"softmax"};
        QTest::newRow("warpsmith run --strat") << QStringList{"--strategy"};
        QTest::newRow("warpsmith run --strategy evo") << QStringList{"evolve"};
        QTest::newRow("warpsmith run --strategy = evo") << QStringList{"evolve"};
        QTest::newRow("warpsmith run --rounds ") << QStringList{};
        QTest::newRow("warpsmith eval --device emulator") << QStringList{"emulator"};
        QTest::newRow("warpsmith show my") << QStringList{"my study.warp"};
        QTest::newRow("warpsmith memory unp") << QStringList{"unpin"};
        QTest::newRow("warpsmith setup ") << QStringList{"cuda", "python"};
        QTest::newRow("warpsmith-ui --theme ") << QStringList{"light", "dark"};
    }

    void bashCompletes() {
        QFETCH(QStringList, expected);
        QCOMPARE(offers(QTest::currentDataTag()), expected);
    }

    void everyFlagOfTheHelpIsInItsPageAndIsOffered() {
        const Program program;
        const QRegularExpression flag(R"(^  (?:-\w,)?(--[\w-]+))",
                                      QRegularExpression::MultilineOption);
        const QStringList commands = offers("warpsmith ");
        QVERIFY(commands.contains("bench"));
        for (const QString& command : commands) {
            const std::string name = command.toStdString();
            const QString help = QString::fromStdString(program.run({name, "--help"}).out);
            const QString page =
                QString::fromStdString(
                    readFile(written("man/man1/warpsmith-" + name + ".1"), limits::mebibyte))
                    .replace("\\-", "-");
            QStringList flags;
            for (const QRegularExpressionMatch& match : flag.globalMatch(help)) {
                flags << match.captured(1);
                QVERIFY2(page.contains(flags.last() + "\\fR"), qPrintable(flags.last()));
            }
            QStringList offered = offers("warpsmith " + name + " --");
            offered.sort();
            flags.sort();
            QCOMPARE(offered, flags);
        }
    }
};

QTEST_GUILESS_MAIN(SetupTest)
#include "tst_setup.moc"
