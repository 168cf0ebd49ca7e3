#include "llm/extract.h"
#include "support/json.h"
#include "support/limits.h"
#include "support/text.h"
#include "testing/testing.h"

#include <random>

using namespace std::string_literals;
using namespace warpsmith;

class ExtractTest : public QObject {
    Q_OBJECT

private slots:
    void findsCode_data();
    void findsCode();
    void findsJson_data();
    void findsJson();
    void noPrefixOfAReplyGivesPartOfTheAnswer();
    void validJsonKeepsItsValue();
    void anyTextGivesAnAnswerOrAProblem();
    void copesWithRepetition_data();
    void copesWithRepetition();
    void refusesPastTheLimits();
};

namespace {

std::string program(const std::string& body) {
    return "#include <cuda_runtime.h>\n\n__global__ void k(float* y) {\n    " + body +
           "\n}\n\nextern \"C\" void solve(float* y) {\n    k<<<1, 32>>>(y);\n}\n";
}

std::string fenced(const std::string& text, const std::string& label = "cuda") {
    return "```" + label + "\n" + text + "```\n";
}

const std::string code = program("y[0] = 1;");
const std::string draft = program("y[0] = 0;");
const std::string advice = R"({"change":"tile","why":"reuse"})";
const std::vector<std::string> keys{"change", "why"};

void addColumns() {
    QTest::addColumn<std::string>("reply");
    QTest::addColumn<std::string>("text");
    QTest::addColumn<std::string>("problem");
}

void finds(const char* name, const std::string& reply, const std::string& text) {
    QTest::newRow(oneLine(name).c_str()) << reply << text << ""s;
}

void refuses(const char* name, const std::string& reply, const std::string& problem) {
    QTest::newRow(oneLine(name).c_str()) << reply << "(none)"s << problem;
}

void compareWithRow(const llm::Extracted& found) {
    QFETCH(std::string, text);
    QFETCH(std::string, problem);
    QCOMPARE(found.text.value_or("(none)"), text);
    VERIFY_CONTAINS(found.problem, problem);
    QCOMPARE(found.problem.empty(), problem.empty());
}

Json randomValue(std::mt19937& random, int depth) {
    const std::vector<Json> leaves{nullptr,      true,   -1.5e-7,    42,    "",     "a\n\"b\\",
                                   "}, // µ /*", "it's", "</think>", "```", "\\\"", "\x01"};
    if (depth == 0 || random() % 3 == 0) {
        return leaves[random() % leaves.size()];
    }
    Json value = random() % 2 == 0 ? Json::array() : Json::object();
    for (auto count = random() % 4; count > 0; --count) {
        const std::string key = dumpJson(leaves[random() % leaves.size()]);
        (value.is_array() ? value.emplace_back() : value[key]) = randomValue(random, depth - 1);
    }
    return value;
}

} // namespace

void ExtractTest::findsCode_data() {
    addColumns();
    const std::string usage = "void solve(float*);\nint main() { if (y) solve(y); {} }\n";
    finds("draft, kernel, usage", fenced(draft) + "Better:\n" + fenced(code) + fenced(usage), code);
    for (const char* label : {"", "cu", "c++", "python", "cpp title=\"a.cu\""}) {
        finds(("label " + std::string(label)).c_str(), fenced(code, label), code);
    }
    finds("indented", "1. Do:\n   " + replaceAll(fenced(code), "\n", "\n   "), code);
    finds("tildes", "~~~cuda\n" + code + "~~~~\n", code);
    const std::string withFence = code + "/*\n```\n~~~~\n*/\n";
    finds("longer fence", "````\n" + withFence + "````", withFence);
    finds("inside a Markdown block", "````markdown\nHere:\n" + fenced(code) + "````\n", code);
    finds("opener after prose", "Here it is: " + fenced(code), code);
    finds("closer after the brace", "```\n" + std::string(trim(code)) + "```\nDone.", code);
    finds("abandoned block", "```cuda\n__global__ void\n" + fenced(code), code);
    finds("stray fence at the end", fenced(code) + "```\n", code);
    finds("usage cut off", fenced(code) + "```sh\nnvcc -O3", code);
    finds("fences in prose", "Use ```cuda``` blocks.\n  ~~~^~~\n" + fenced(code), code);
    finds("CRLF and a byte-order mark", "\xEF\xBB\xBF" + replaceAll(fenced(code), "\n", "\r\n"),
          code);
    finds("no fence", code, code);
    finds("no fence, with prose", "Here's the file:\n\n" + code + "\nIt's faster.", code);
    finds("no fence, then a fenced command", code + "\nBuild:\n" + fenced("nvcc a.cu\n"), code);
    finds("reasoning", "<think>\n" + fenced(draft) + "```</think>\n" + fenced(code), code);
    finds("no opening tag", "Hm.\n```cuda\n" + draft + "No.</think>" + code, code);
    const std::string spread =
        "extern \"C\" void\nsolve /* entry */ (int (*f)(int)) noexcept\n{}\n";
    finds("spread-out definition", fenced(spread), spread);
    for (const char* body :
         {"// the rest of the row is the tail", "y[0] = 1; // unchanged", "// y[0] ... y[31]",
          "// Error checks omitted for brevity", "// a0\n// ...\n// a7",
          "auto f = [](auto... x) { return (... + x); };",
          "puts(\"// ... existing code </think>\"); int n = 1'000;"}) {
        finds(body, fenced(program(body)), program(body));
    }

    refuses("empty", " \n", "no answer");
    refuses("prose", "I would change solve() to use tiles.", "defines `solve`");
    refuses("only used", fenced(usage), "defines `solve`");
    refuses("only mentioned", fenced("// void solve() {}\nvoid resolve() { \"solve() {\"; }\n"),
            "defines `solve`");
    refuses("a diff", fenced("+void solve() {\n+}\n", "diff"), "whole file");
    refuses("only in reasoning", fenced(draft) + "</think>\nI cannot.", "defines `solve`");
    refuses("reasoning never closed", "<think>\n" + fenced(draft), "during its reasoning");
    refuses("fence never closed", "```cuda\n" + code, "cut off");
    refuses("cut off after a draft", fenced(draft) + "```\n" + code.substr(0, 50), "cut off");
    refuses("cut off with no fence", code.substr(0, code.size() - 3), "cut off");
    for (const char* body : {"// ... existing code ...", "/* same as before */", "...", "// …",
                             "y[0] = 1;\n// Rest of the kernel remains the same\ny[1] = 1;",
                             "y[0] = 1; // (loop omitted for brevity)"}) {
        refuses(body, fenced(draft) + fenced(program(body)), "leaves something out");
    }
}

void ExtractTest::findsCode() {
    QFETCH(std::string, reply);
    compareWithRow(llm::extractCode(reply, "solve"));
}

void ExtractTest::findsJson_data() {
    addColumns();
    const std::string earlier = R"({"change": "old", "why": "old"})";
    finds("bare", advice, advice);
    finds("fenced", "Sure!\n" + fenced(advice + "\n", "json") + "Good luck.", advice);
    finds("braces and quotes in prose", "A 5\" {x} or { it's " + advice + " }", advice);
    finds("after code", fenced(code) + advice, advice);
    finds("after a false start", "{\"change\": \"hm, let me see\n" + advice, advice);
    finds("the last that matches", earlier + advice + R"({"change": 1} {"other": 2})", advice);
    finds("wrapped", R"({"advice": [)" + advice + "]}", advice);
    finds("after reasoning", "<think>" + earlier + "</think>" + advice, advice);
    finds("trailing commas and comments",
          "{ // first\n\"change\": \"tile\", /* } */ \"why\": \"reuse\", # last\n}", advice);
    finds("single quotes and bare keys", "{change: 'tile', 'why': 'reuse'}", advice);
    finds("Python's constants", "{'change': [True, None,], 'why': 'it\\'s \"so\"'}",
          R"({"change":[true,null],"why":"it's \"so\""})");
    finds("raw lines and backslashes",
          "{\"change\": \"a,}\n\tb // c\", \"why\": \"\\(n\\) \\used\"}",
          R"({"change":"a,}\n\tb // c","why":"\\(n\\) \\used"})");

    refuses("prose", "Use tiles.", "no JSON object with the keys change, why");
    refuses("a key missing", R"({"change": "tile"})", "lacks these keys: why.");
    refuses("the schema echoed", R"({"properties": {"change": {}, "why": {}}})", "lacks");
    refuses("a comma missing", R"({"change": "tile" "why": "reuse"})", "unexpected string literal");
    refuses("numbers apart", R"({"change": 1 2, "why": 3})", "not valid");
    refuses("a formula", R"({"change": 32 * 8, "why": 3})", "not valid");
    refuses("cut off after a draft", earlier + R"({"change": "tile", "why": "re)", "cut off");
    refuses("only in reasoning", advice + "\n</think>\nNo.", "no JSON object");
    refuses("reasoning never closed", "<think>" + advice, "during its reasoning");
    refuses("too deep", R"({"change": )" + std::string(300, '[') + std::string(300, ']') + "}",
            "limit of 256");
}

void ExtractTest::findsJson() {
    QFETCH(std::string, reply);
    compareWithRow(llm::extractJson(reply, keys));
}

void ExtractTest::noPrefixOfAReplyGivesPartOfTheAnswer() {
    const std::string reply = "<think>\n" + fenced(draft) + R"({"change": 0, "why": 0})" +
                              "</think>\n" + advice + "\n" + fenced(code) + "Done.";
    for (std::size_t length = 0; length <= reply.size(); ++length) {
        const std::string prefix = reply.substr(0, length);
        QCOMPARE(llm::extractCode(prefix, "solve").text.value_or(""),
                 contains(prefix, code + "```") ? code : "");
        QCOMPARE(llm::extractJson(prefix, keys).text.value_or(""),
                 contains(prefix, advice) ? advice : "");
    }
}

void ExtractTest::validJsonKeepsItsValue() {
    std::mt19937 random(3);
    for (int round = 0; round < 500; ++round) {
        const Json value{{"change", randomValue(random, 4)}, {"why", randomValue(random, 1)}};
        const std::string reply = "Here {is} it:\n" + dumpJson(value, round % 4 - 1) + "\nBye.";
        QCOMPARE(llm::extractJson(reply, keys).text.value_or(reply), dumpJson(value));
    }
}

void ExtractTest::anyTextGivesAnAnswerOrAProblem() {
    const std::vector<std::string> atoms{
        "{",     "}",      "[",   "\"",       "'",       "\\",       "\\u",  ",",   ":",
        "\n",    " ",      "```", "~~~",      "/*",      "*/",       "//",   "...", "\xE2",
        "1e999", "solve(", ")",   "\"why\":", "<think>", "</think>", advice, code};
    std::mt19937 random(4);
    for (int round = 0; round < 5000; ++round) {
        std::string reply;
        for (auto count = random() % 25; count > 0; --count) {
            reply += atoms[random() % atoms.size()];
        }
        const llm::Extracted source = llm::extractCode(reply, "solve");
        QCOMPARE(source.text.has_value(), source.problem.empty());
        QVERIFY(!source.text || contains(*source.text, "solve"));
        const llm::Extracted json = llm::extractJson(reply, keys);
        QCOMPARE(json.text.has_value(), json.problem.empty());
        QVERIFY(!json.text || parseJson(*json.text).value().contains("why"));
    }
}

void ExtractTest::copesWithRepetition_data() {
    QTest::addColumn<std::string>("unit");
    for (const char* unit : {"{", "{\"", "{\"why\":", "{\"why\":1}", "{/*", "{a", "solve(", "```\n",
                             "```a\nb\n", "`", "<think></think>", "</think>", "/*", "\\", "\n"}) {
        QTest::newRow(replaceAll(unit, "\n", "\\n").c_str()) << std::string(unit);
    }
}

/// Work that grew with the square of the length would not finish.
void ExtractTest::copesWithRepetition() {
    QFETCH(std::string, unit);
    std::string reply;
    while (reply.size() < limits::replyBytes / 4) {
        reply += unit;
    }
    QVERIFY(!llm::extractCode(reply, "solve").text);
    QVERIFY(!llm::extractJson(reply, keys).text);
}

void ExtractTest::refusesPastTheLimits() {
    const std::string reply = advice + fenced(code) + std::string(limits::replyBytes, ' ');
    VERIFY_CONTAINS(llm::extractCode(reply, "solve").problem, "limit of 4 MiB");
    VERIFY_CONTAINS(llm::extractJson(reply, keys).problem, "limit of 4 MiB");
    const std::string longCode = program(std::string(limits::sourceBytes, ';'));
    VERIFY_CONTAINS(llm::extractCode(fenced(longCode), "solve").problem, "limit of 1 MiB");
}

QTEST_GUILESS_MAIN(ExtractTest)
#include "tst_extract.moc"
