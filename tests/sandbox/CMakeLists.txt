warpsmith_test(tst_confinement SOURCES deeds.cpp USES ws_replay ws_sandbox NEEDS warpsmith-worker
    LABELS gpu)

# The same deeds by Python candidates, which take PyTorch.
add_test(NAME tst_python_confinement COMMAND tst_confinement
    reachesNothing staysWithinLimits endsWithItsEvaluation endsWithItsWorker crashesByName)
set_tests_properties(tst_python_confinement PROPERTIES
    LABELS "heavy;gpu" TIMEOUT 1200
    ENVIRONMENT "WARPSMITH_TEST_LANGUAGE=python;QTEST_FUNCTION_TIMEOUT=900000")
