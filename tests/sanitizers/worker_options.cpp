// The worker's program also runs candidates, which crash and ask for too much memory on purpose.
// Their verdicts come from the signal or the null pointer, so the sanitizers must leave those be.
// The options are compiled in, because a sandbox passes on no variables of ours.

namespace {

constexpr const char* options = "handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_sigill=0:"
                                "handle_abort=0:allocator_may_return_null=1";

} // namespace

extern "C" const char* __asan_default_options() {
    return options;
}

extern "C" const char* __ubsan_default_options() {
    return options;
}

extern "C" const char* __tsan_default_options() {
    return options;
}
