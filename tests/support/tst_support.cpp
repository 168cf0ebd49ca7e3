#include "support/channel.h"
#include "support/error.h"
#include "support/half.h"
#include "support/process.h"
#include "support/text.h"
#include "testing/testing.h"

#include <cmath>
#include <csignal>
#include <random>

using namespace warpsmith;
using namespace warpsmith::testing;

class TestSupport : public QObject {
    Q_OBJECT

private slots:
    void textDecodesAsEditorsSaveIt() {
        QCOMPARE(decodeText("\xEF\xBB\xBFx\r\ny\rz\r\n\r\n"), std::string("x\ny\nz\n\n"));
        QCOMPARE(decodeText(std::string("\xFF\xFE\xE4\0\r\0\n\0\x3D\xD8\x00\xDE", 12)),
                 std::string("ä\n😀"));
        QCOMPARE(decodeText("5 \xB5s, 6 µs"), std::string("5 µs, 6 µs"));
        QCOMPARE(shorten("aµb", 2), std::string("a…"));
    }

    void aReplacementIsNotSearchedAgain() {
        QCOMPARE(replaceAll("-a--", "-", "--"), std::string("--a----"));
        QCOMPARE(replaceAll("aaa", "aa", ""), std::string("a"));
    }

    void anyBytesBecomeUtf8() {
        std::mt19937 random(1);
        for (int i = 0; i < 2000; ++i) {
            std::string bytes(random() % 12, ' ');
            std::ranges::generate(bytes, [&] { return static_cast<char>(random() | 0x80U); });
            const std::string text = decodeText(bytes);
            QCOMPARE(Json::parse(Json(text).dump()).get<std::string>(), text);
        }
    }

    void halvesRoundToNearestEven() {
        for (std::uint16_t bits = 0; bits < 0x7BFF; ++bits) {
            const auto low = static_cast<float>(std::bit_cast<Half>(bits));
            const auto high = static_cast<float>(std::bit_cast<Half>(std::uint16_t(bits + 1)));
            const float middle = (low + high) / 2;
            QCOMPARE(Half(-low).bits, bits | 0x8000);
            QCOMPARE(Half(middle).bits, bits + bits % 2);
            QCOMPARE(Half(std::nextafter(middle, high)).bits, bits + 1);
        }
        QCOMPARE(Half(1.0F).bits, 0x3C00);
        QCOMPARE(Half(65520.0F).bits, 0x7C00);
        QCOMPARE(BFloat16(1.00390625F).bits, 0x3F80);
        QCOMPARE(BFloat16(1.01171875F).bits, 0x3F82);
        QVERIFY(std::isnan(static_cast<float>(Half(NAN))));
    }

    void jsonNestingIsLimitedOutsideStrings() {
        QVERIFY(!parseJson(std::string(1000, '[') + std::string(1000, ']')));
        QVERIFY(parseJson("[\"\\\"" + std::string(1000, '[') + "\"]"));
    }

    void aChannelCarriesBytesAndResumesAfterATimeOut() {
        auto [near, socket] = Channel::pair();
        const std::string frame("WSM1\x0C\0\0\0\x02\0\0\0{\"type\":\"a\"}\0!", 26);
        Message message;
        QCOMPARE(::write(socket.get(), frame.data(), 15), 15);
        QCOMPARE(near.receive(message, Deadline::after(0.01)), Channel::Status::TimedOut);
        QCOMPARE(::write(socket.get(), &frame[15], 11), 11);
        QCOMPARE(near.receive(message, {}), Channel::Status::Received);
        QCOMPARE(message.type(), std::string("a"));
        QCOMPARE(message.bytes, std::string("\0!", 2));
        socket.close();
        QCOMPARE(near.receive(message, {}), Channel::Status::Closed);
        QVERIFY(!near.send({{"type", "b"}}));
    }

    void aChannelRefusesBadFrames_data() {
        QTest::addColumn<std::string>("frame");
        QTest::addColumn<std::string>("message");
        QTest::newRow("text") << std::string("Welcome!") << std::string("not a message");
        QTest::newRow("huge") << std::string("WSM1\xFF\xFF\xFF\x7F\0\0\0\0", 12)
                              << std::string("past the limit");
        QTest::newRow("no type") << std::string("WSM1\x02\0\0\0\0\0\0\0{}", 14)
                                 << std::string("with a type");
    }

    void aChannelRefusesBadFrames() {
        QFETCH(std::string, frame);
        QFETCH(std::string, message);
        auto ends = Channel::pair();
        QCOMPARE(::write(ends.second.get(), frame.data(), frame.size()), std::ssize(frame));
        Message ignored;
        VERIFY_CONTAINS(errorFrom([&] { ends.first.receive(ignored, {}); }), message);
    }

    void aChildSeesNoKey() {
        qputenv("ANTHROPIC_API_KEY", "planted");
        Process child({.command = {"sh", "-c", "echo \"[$ANTHROPIC_API_KEY]\"; exit 3"}});
        QCOMPARE(child.wait({})->describe(), std::string("exited with status 3"));
        QCOMPARE(child.output(), std::string("[]\n"));
    }

    void aVariableOfOurOwnReachesNoChildUnlessTheUserSetIt() {
        qputenv("CUDA_THEIRS", "8");
        setForThisProcess("CUDA_THEIRS", "1");
        setForThisProcess("CUDA_OURS", "1");
        QCOMPARE(qgetenv("CUDA_OURS"), QByteArray("1"));
        QVERIFY(!toolEnvironment().contains("CUDA_OURS"));
        QCOMPARE(toolEnvironment().at("CUDA_THEIRS"), std::string("8"));
    }

    void aChildsChildrenEndWithIt() {
        auto ends = Channel::pair();
        Process child(
            {.command = {"sh", "-c", "sleep 1000 &"}, .descriptors = {{3, ends.second.get()}}});
        ends.second.close();
        QVERIFY(child.wait({})->success());
        Message message; // The socket closes only when the last process that holds it has ended.
        QCOMPARE(ends.first.receive(message, Deadline::after(60)), Channel::Status::Closed);
    }

    void aChildThatPrintsTooMuchIsKilled() {
        Process child({.command = {"yes"}, .outputLimit = 1000});
        QCOMPARE(child.wait({})->signal, SIGKILL);
        QVERIFY(child.printedTooMuch());
    }
};

QTEST_APPLESS_MAIN(TestSupport)
#include "tst_support.moc"
