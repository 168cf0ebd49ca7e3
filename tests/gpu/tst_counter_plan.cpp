// CUPTI schedules counters for a chip without a GPU, so the catalogue can be checked anywhere.

#include "device/launch.h"
#include "device/toolkit.h"
#include "gpu/counter_plan.h"
#include "gpu/cupti.h"
#include "metrics/catalogue.h"
#include "metrics/names.h"
#include "support/text.h"
#include "testing/testing.h"

using namespace warpsmith;
using namespace warpsmith::testing;

class TestCounterPlan : public QObject {
    Q_OBJECT

private slots:
    void everyChipHasEveryCounter_data() {
        QTest::addColumn<QString>("chip");
        for (const char* chip : {"GA100", "AD102", "GH100"}) {
            QTest::newRow(chip) << chip;
        }
        if (requireToolkit().version >= 12080) {
            QTest::newRow("GB202") << "GB202";
        }
    }

    void everyChipHasEveryCounter() {
        QFETCH(QString, chip);
        const gpu::CounterPlan plan(chip.toStdString());
        QCOMPARE(join(plan.missing(), ", "), std::string());
        QCOMPARE(std::ssize(plan.chipNames()),
                 std::ranges::count(metricCatalogue(), true, &MetricInfo::counter));
        QVERIFY(plan.passes() >= 2 && plan.passes() <= 17);
    }

    void theJudgeReadsTwentyFourMetrics() {
        QCOMPARE(std::ranges::count(metricCatalogue(), true, &MetricInfo::curated), 24);
    }

    void refusedCountersComeWithTheCure() {
        VERIFY_CONTAINS(gpu::describe(CUPTI_ERROR_INSUFFICIENT_PRIVILEGES),
                        "NVreg_RestrictProfilingToAdminUsers=0");
    }

    void onlyAnOlderMajorDriverIsRefused() {
        QCOMPARE(driverMismatch(12040, {.home = "/cuda", .version = 12060}), std::string());
        VERIFY_CONTAINS(
            driverMismatch(12080, {.home = "/cuda", .version = 13000}),
            "runs CUDA up to 12.8, but the toolkit in /cuda is 13.0; update the driver");
    }

    void kernelNamesLoseTheirParameters() {
        QCOMPARE(kernelName("_Z5scalePKfPfi"), std::string("scale"));
        QCOMPARE(kernelName("_ZN2ns5scaleIfLi4EEEvPT_i"), std::string("ns::scale<float, 4>"));
        QCOMPARE(kernelName("_ZN12_GLOBAL__N_11kEPFviE"), std::string("k"));
        QCOMPARE(kernelName("i"), std::string("i"));
    }

    // The values are Nsight Compute's for this launch on an H200.
    void occupancyMatchesNsightCompute() {
        const DeviceInfo h200{.multiprocessors = 132,
                              .maxThreadsPerMultiprocessor = 2048,
                              .registersPerMultiprocessor = 65536,
                              .sharedBytesPerMultiprocessor = 233472,
                              .maxSharedBytesPerBlock = 232448,
                              .reservedSharedBytesPerBlock = 1024};
        const Metrics metrics = describeLaunch({.grid = {256, 512, 1},
                                                .block = {16, 16, 1},
                                                .registersPerThread = 16,
                                                .sharedCarveoutBytes = 32768},
                                               h200)
                                    .metrics;
        QCOMPARE(findMetric(metrics, metric::blockLimitRegisters), 16.0);
        QCOMPARE(findMetric(metrics, metric::blockLimitShared), 32.0);
        QCOMPARE(findMetric(metrics, metric::blockLimitWarps), 8.0);
        QCOMPARE(findMetric(metrics, metric::theoreticalOccupancy), 100.0);
    }
};

QTEST_APPLESS_MAIN(TestCounterPlan)
#include "tst_counter_plan.moc"
