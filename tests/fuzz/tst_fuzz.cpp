// The fuzzers' seeds and past findings, and blind changes to them that are the same in every run.

#include "support/files.h"
#include "support/limits.h"
#include "targets.h"
#include "testing/testing.h"

#include <random>
#include <set>

using namespace warpsmith;
namespace fs = std::filesystem;

namespace {

constexpr int mutants = 1500;

std::vector<std::string> corpusOf(std::string_view target) {
    const fs::path folder = testing::dataPath("../fuzz/corpus") / target;
    std::vector<std::string> inputs;
    for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(folder), {})) {
        inputs.push_back(readFile(file, limits::sourceBytes));
    }
    return inputs;
}

void mutate(std::string& input, const std::string& other, std::mt19937& random) {
    constexpr std::array<std::string_view, 14> awkward{
        "-1", "1e300", "4294967296", "null", "[]",   "{}",      "\"",
        "\\", "\r",    "\n",         "```",  "\xFF", "<think>", "</think>"};
    const std::size_t at = random() % (input.size() + 1);
    const std::string_view word = awkward.at(random() % awkward.size());
    switch (random() % 5) {
    case 0:
        input.erase(at, random() % 4 == 0 ? std::string::npos : random() % 16);
        break;
    case 1:
        input.replace(at, 1, 1, static_cast<char>(random()));
        break;
    case 2: {
        const std::size_t from = random() % (other.size() + 1);
        input.insert(at, other, from, random() % 200);
        break;
    }
    case 3:
        input.insert(at, word);
        break;
    default: // Another value for a number, which leaves JSON valid.
        if (const std::size_t digit = input.find_first_of("0123456789", at); digit < input.size()) {
            input.replace(digit, input.find_first_not_of("0123456789.", digit) - digit, word);
        }
    }
}

/// Empty if all is well.
std::string complaintOf(const fuzz::Target& target, const std::string& input) {
    try {
        target.run(input);
        return {};
    } catch (const std::exception& error) {
        return fmt::format("{}, for this input in base64: {}", error.what(),
                           QByteArray::fromStdString(input).toBase64().toStdString());
    }
}

} // namespace

class FuzzTest : public QObject {
    Q_OBJECT

private slots:
    void thePropertiesHold_data() {
        QTest::addColumn<std::size_t>("index");
        for (std::size_t index = 0; index < fuzz::targets.size(); ++index) {
            QTest::newRow(std::string(fuzz::targets[index].name).c_str()) << index;
        }
    }

    void thePropertiesHold() {
        QFETCH(const std::size_t, index);
        const fuzz::Target& target = fuzz::targets.at(index);
        const std::vector<std::string> corpus = corpusOf(target.name);
        QVERIFY(!corpus.empty());
        std::mt19937 random(index);
        for (std::size_t trial = 0; trial < corpus.size() + mutants; ++trial) {
            std::string input = corpus[trial % corpus.size()];
            for (auto left = trial < corpus.size() ? 0 : 1 + random() % 3; left > 0; --left) {
                mutate(input, corpus[random() % corpus.size()], random);
            }
            const std::string complaint = complaintOf(target, input);
            QVERIFY2(complaint.empty(), complaint.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(FuzzTest)
#include "tst_fuzz.moc"
